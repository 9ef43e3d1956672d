version: 2

models:
  - name: identity__companies
    description: >
      One row for each company. It, `identity__company_aliases` and `identity__memberships` are built where a source has `company` or `identity_companies` is true, and
      `identity__persons` then has `company_id`.
    columns:
      - {name: company_id, description: "The MD5 of `company_type:company`, so it is the same after a rebuild."}
      - {name: company_type, description: "The type of its strongest id, with any namespace in front: one of yours, `company` or `domain`."}
      - {name: company, description: That id.}
      - {name: person_count, description: "Its members, of whom it may have none."}

  - name: identity__company_aliases
    description: One row for each id or domain of a company.
    columns:
      - {name: alias_id, description: "The MD5 of `alias_type:alias`."}
      - {name: alias_type, description: "The type of id, with any namespace in front."}
      - name: alias
        description: >
          The cleaned id or domain. An id is trimmed, `77.0` is `77`, and a UUID is in lower case. Placeholders, and blocked values
          that have no type, name no company. A domain takes no namespace.
      - {name: company_id, description: Its company. Null if it is shared.}
      - {name: is_shared, description: "Whether it was seen with stronger ids of several companies, or with more than `identity_crowded_above` of one stronger type."}
      - {name: first_seen_at, description: "The earliest known time of its rows, in UTC."}
      - {name: last_seen_at, description: "The latest known time of those, in UTC."}

  - name: identity__memberships
    description: One row for each identified person and each company that they belong to.
    columns:
      - {name: merged_id, description: The person.}
      - {name: company_id, description: The company.}
      - {name: is_by_domain, description: "True if no row of theirs names the company, and only their email's domain leads to it."}
      - {name: sources, description: "The sources of those rows or of that email, sorted and joined by commas."}
      - {name: first_seen_at, description: "The earliest known time of those, in UTC."}
      - {name: last_seen_at, description: "The latest known time of those, in UTC."}

  - name: int_identity__company_rows
    description: One row for each set of a source's identifiers and each combination of company ids that it was seen with.

  - name: int_identity__company_values
    description: One row for each cleaned id of each combination of company ids.

  - name: int_identity__company_edges
    description: One row for each two company ids that were on one row, with the link's place in the order of joining.

  - name: int_identity__company_id_links
    description: The links between company ids that are no domains, from both ends.

  - name: int_identity__joined_company_ids
    description: One row for each company id that was joined to another without the help of a domain.

  - name: int_identity__company_domain_links
    description: The links of the domains that are not crowded, from both ends.

  - name: int_identity__joined_companies
    description: One row for each company id or domain that was joined to another. Each cluster is a company.

  - name: int_identity__company_nodes
    description: One row for each company id that a source has, with its company.

  - name: int_identity__company_answers
    description: One row for each combination of company ids, with the company of the rows that have it.

  - name: int_identity__work_domains
    description: One row for each person, source and domain of a work email of their own.

  - name: int_identity__employees
    description: One row for each person at a company, with their main one.
