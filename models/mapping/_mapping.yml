version: 2

models:
  - name: identity__mapping
    description: >
      One row for each window in which a non-account alias belongs to a person. Join on the alias and
      `from_timestamp < t and t <= to_timestamp`, or let the `stitch` macro do it.
    columns:
      - {name: alias_id, description: The lower-case hex MD5 of `type:value`.}
      - {name: alias_type, description: "The kind of identifier, such as `anonymous_id`."}
      - {name: alias, description: The cleaned value.}
      - {name: merged_id, description: The person who had it in this window.}
      - {name: canonical_alias, description: That person's canonical alias.}
      - {name: from_timestamp, description: "The window opens just after this time, in UTC."}
      - {name: to_timestamp, description: "The last instant of the window, in UTC."}
      - {name: is_current, description: Whether the window runs to 2200-01-01.}

  - name: int_identity__contested_rows
    description: One row for each time at which a source has a set with a node that may be shared.

  - name: int_identity__windows
    description: One row for each run of one person on a shared node. merged_id is null where that person was erased.
