version: 2

models:
  - name: identity__user_aliases
    description: One row for each alias in each of its spellings, with the person that it belongs to.
    columns:
      - name: alias_id
        description: The lower-case hex MD5 of `type:value`.
      - {name: alias_type, description: "The kind of identifier, such as `email`."}
      - {name: alias, description: The cleaned value.}
      - name: merged_id
        description: The person. It is the `alias_id` of their canonical alias, or under `identity_id_policy` of their oldest.
      - {name: canonical_alias, description: "The person's alias of the strongest type, then the first seen, then the lowest."}
      - {name: canonical_alias_type, description: The type of `canonical_alias`.}
      - {name: is_identified, description: Whether the person has an alias that is not a device.}
      - {name: is_shared, description: Whether two or more people were sighted on it. Then use `identity__mapping`.}
      - {name: account_count, description: The accounts linked to it. Accounts that were merged count as one.}
      - {name: first_seen_at, description: "Its earliest known time in any source, in UTC."}
      - {name: last_seen_at, description: "Its latest known time in any source, in UTC."}
      - {name: _node_key, description: Bookkeeping. It differs between warehouses.}

  - name: identity__rejected_aliases
    description: One row for each value that was not used as an alias.
    columns:
      - {name: alias_type, description: The type that it was given as.}
      - {name: alias, description: "The value: normalized if it is well formed, else trimmed."}
      - name: reason
        description: "`placeholder`, `blocked`, `malformed`, `too_common` or `echo`."
      - {name: row_count, description: Source rows that carry it.}
      - {name: sources, description: "Their sources' names, sorted and joined by commas."}
      - {name: first_seen_at, description: "Its earliest known time, in UTC."}
      - {name: last_seen_at, description: "Its latest known time, in UTC."}

  - name: identity__links
    description: >
      One row for each two aliases that were seen together, that match, or that an override links. Each alias is given in its first
      spelling. Links of erased aliases are left out.
    columns:
      - {name: alias_id, description: "The stronger alias or, within one type, the lower."}
      - {name: alias_type, description: Its type.}
      - {name: alias, description: Its cleaned value.}
      - {name: other_alias_id, description: The other alias.}
      - {name: other_alias_type, description: Its type.}
      - {name: other_alias, description: Its cleaned value.}
      - {name: is_used, description: Whether this link joined two groups of aliases. One path of used links joins any two aliases of a person.}
      - name: outcome
        description: >
          `used`; `redundant` (its ends were one person already); `different_accounts` (it would have fused two);
          `no_evidence` (a device or phone would have bridged two identified people);
          `different_people` (its evidence or match would have joined two that a `different` override parts);
          `shared_alias` (a match, one of whose ends others may use);
          `crowded` (it is not the first link of a crowded end); `too_common` or `echo` (an end was rejected); or `unlinked`.
      - {name: cause_alias_id, description: "The end that is crowded, rejected or, for `shared_alias`, open to others."}
      - name: evidence
        description: >
          Why a device or phone may bridge two people by this link: `like_mailboxes`, `one_name`, `hand_over`, `only_two` or
          `first_names`. For a match, what each field gave.
          Mailboxes are compared without dots and tags. A typo counts in one of six or more letters, from the third to the twentieth,
          but not in a digit or at the end of a name. `one_name` needs five letters, an initial stands for four or more, and any digits on both sides
          must agree. A person hands over to one other at most and takes over from one, and unknown times do not count against it.
          For `first_names`, a phone needs surnames that do not differ, and a device needs equal surnames and streets that do not differ.
          Where first names, birth years or generations disagree, only `like_mailboxes` counts.
      - {name: score, description: "A match's score. Null for any other link."}
      - {name: is_override, description: Whether a `link` or `same` override joins the two.}
      - {name: row_count, description: Source rows that give the link.}
      - {name: sources, description: "Their sources' names, sorted and joined by commas. Null if only an override gives it."}
      - {name: first_seen_at, description: "The earliest known time of those rows, in UTC."}
      - {name: last_seen_at, description: "Their latest known time, in UTC."}
      - {name: _node_key, description: Bookkeeping. It differs between warehouses.}
      - {name: _other_node_key, description: Bookkeeping. It differs between warehouses.}

  - name: int_identity__aliases
    description: One row for each alias of the graph, in each spelling, with its person. It has the rejected and the erased ones too.
    # A visitor is its own person and is grouped by its id, so only these rows can be at fault.
    columns:
      - name: alias_id
        data_tests:
          - unique: {name: unique_identity__user_aliases_alias_id}
          - not_null: {name: not_null_identity__user_aliases_alias_id, config: {where: not is_erased}}
      - name: merged_id
        data_tests:
          - not_null: {name: not_null_identity__user_aliases_merged_id, config: {where: not is_erased and rejection is null}}

  - name: int_identity__links
    description: One row for each two nodes that were seen together, with whether the link was used and, if not, why.

  - name: int_identity__published_aliases
    description: One row for each alias of the graph that the outputs show, with whether two people were sighted on it.

  - name: int_identity__visitors
    description: >
      One row for each visitor: a device that has never shared a row with another value.
