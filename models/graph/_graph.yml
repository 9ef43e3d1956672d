version: 2

models:
  - name: identity__user_aliases
    description: One row for each alias, with the person that it belongs to.
    columns:
      - name: alias_id
        description: The lower-case hex MD5 of `type:value`.
        data_tests: [unique, not_null]
      - {name: alias_type, description: "The kind of identifier, such as `email`."}
      - {name: alias, description: The cleaned value.}
      - name: merged_id
        description: The person. It is the `alias_id` of their canonical alias.
        data_tests: [not_null]
      - {name: canonical_alias, description: "The person's alias of the strongest type, then the first seen, then the lowest."}
      - {name: canonical_alias_type, description: The type of `canonical_alias`.}
      - {name: is_identified, description: Whether the person has an alias that is not a device.}
      - {name: is_shared, description: Whether two or more people were sighted on it. Then use `identity__mapping`.}
      - {name: account_count, description: The accounts linked to it. Accounts that were merged count as one.}
      - {name: first_seen_at, description: "Its earliest known time in any source, in UTC."}
      - {name: last_seen_at, description: "Its latest known time in any source, in UTC."}
      - {name: _alias_key, description: Bookkeeping. It differs between warehouses.}
      - {name: _person_key, description: Bookkeeping. It can change at any run.}

  - name: identity__rejected_aliases
    description: One row for each value that was not used as an alias.
    columns:
      - {name: alias_type, description: The type that it was given as.}
      - {name: alias, description: "The value: normalized if it is well formed, else trimmed."}
      - name: reason
        description: "`placeholder`, `blocked`, `malformed` or `too_common`."
      - {name: row_count, description: Source rows that carry it.}
      - {name: sources, description: "Their sources' names, sorted and joined by commas."}
      - {name: first_seen_at, description: "Its earliest known time, in UTC."}
      - {name: last_seen_at, description: "Its latest known time, in UTC."}

  - name: int_identity__edges
    description: One row for each two aliases that were seen together.
    columns:
      - {name: key_a, description: "The stronger alias or, within a type, the lower."}
      - {name: key_b, description: The other alias.}
      - {name: strength_a, description: The type of `key_a`.}
      - {name: strength_b, description: The type of `key_b`.}
      - {name: first_seen_at, description: When they were first seen together.}
      - {name: is_override, description: Whether an override links them.}
      - {name: is_unlinked, description: Whether an override unlinks them.}
      - &link_order {name: link_order, description: The link's place in the order of merging. No two links share one.}

  - name: int_identity__too_common
    description: One row for each alias that gained too many links in a month.
    columns:
      - &alias_key {name: alias_key, description: The alias.}
      - {name: alias_id, description: Its id.}

  - name: int_identity__account_links
    description: Each declared merge from both ends. Built only where a source or an override can declare one.
    columns: &ends
      - {name: node, description: The end that may pick the link.}
      - {name: neighbour, description: The other end.}
      - {name: is_account, description: Whether the other end is an account that picks no link.}
      - *link_order

  - name: int_identity__accounts
    description: One row for each account that was merged into another.
    columns: &walks
      - *alias_key
      - {name: root_key, description: The alias that stands for all those joined with it.}
      - {name: link_order, description: The link that joined it.}

  - name: int_identity__crowded
    description: One row for each alias that may join a person but never bridge two.
    columns:
      - *alias_key
      - {name: first_link_order, description: The one link that it may use.}

  - name: int_identity__bidirectional
    description: Each usable link, from each end that is not an account.
    columns: *ends

  - name: int_identity__walks
    description: One row for each alias that was joined to another. Its links are a spanning forest of the people.
    columns: *walks

  - name: int_identity__suspects
    description: One row for each alias that is linked to a stronger alias of another person, and so may be shared.
    columns:
      - *alias_key

  - name: int_identity__sightings
    description: One row for each set that shows an identified person on a shared alias.
    columns:
      - {name: alias_key, description: The shared alias.}
      - {name: set_key, description: The set.}
      - {name: person_key, description: The root of the person.}
