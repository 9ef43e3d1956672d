version: 2

macros:
  - name: current_ids
    description: >
      A query that gives every row and column of a table, plus `current_merged_id`, the person that an earlier
      `merged_id` leads to now, and `current_id_status`: `unchanged`, `changed`, or with no id `ambiguous` or `unknown`.
    arguments:
      - {name: relation, type: relation, description: "A `ref()`, a `source()`, or the name of a CTE."}
      - {name: column, type: str, description: The column or expression that holds the earlier ids.}
      - {name: prefix, type: str, description: Stands in place of `current_` in the added columns' names.}

  - name: aliases_as_of
    description: >
      A query that gives each alias with the `merged_id` and `is_identified` that the last run before a time gave it.
      It fails for a time before the history of ids begins.
    arguments:
      - {name: time, type: any, description: "A date or an ISO time, in UTC unless it has an offset."}
