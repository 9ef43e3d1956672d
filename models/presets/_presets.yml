version: 2

models:
  - name: int_identity__known_ids
    description: >
      At least one row for each user id and cookie in each source. Built only where a Segment or RudderStack
      `aliases` table is a source, to tell which of the two a `previous_id` is. Stored between runs.
    columns:
      - {name: source_name, description: The source's name in `identity_sources`.}
      - {name: entry, description: A hash of the type and the cleaned value. It is not the `alias_id`.}
      - {name: _loaded_at, description: The earliest `loaded_at` among the rows that it stands for.}
