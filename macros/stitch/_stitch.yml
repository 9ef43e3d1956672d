version: 2

macros:
  - name: stitch
    description: >
      A query that gives every row and column of a table, plus `merged_id`, `account_id`, `is_identified`,
      `is_shared_device` and `resolution`, by the same code as `identity__events_stitched`.
    arguments:
      - {name: relation, type: relation, description: "A `ref()`, a `source()`, or the name of a CTE."}
      - {name: identifiers, type: "dict[str, any]", description: "Alias type to a column, an expression, or a list of them."}
      - {name: timestamp, type: "optional[str]", description: "The row's time. Without it, no window can decide for a shared alias."}
      - {name: prefix, type: str, description: "Put before the added columns' names, where the table has such columns already."}
      - {name: namespace, type: "optional[str]", description: "The namespace of the table's ids, as on a source."}
      - {name: phone_region, type: "optional[str]", description: "The country of its phones: a code or a column."}
      - {name: company, type: any, description: "The row's company ids, as on a source. It adds `company_id`, and `identifiers` may then be left out."}
      - {name: tenant, type: "optional[str]", description: "The row's tenant, which is needed if the sources have one."}

  - name: restitch
    description: >
      A query that gives those rows of a table made by `stitch` whose identity has changed since, with the same
      columns and the new identity. For incremental models.
    arguments:
      - {name: relation, type: relation, description: "The stored table, usually `this`."}
      - {name: identifiers, type: "dict[str, any]", description: As given to `stitch`.}
      - {name: timestamp, type: "optional[str]", description: As given to `stitch`.}
      - {name: prefix, type: str, description: As given to `stitch`.}
      - {name: namespace, type: "optional[str]", description: As given to `stitch`.}
      - {name: phone_region, type: "optional[str]", description: As given to `stitch`.}
      - {name: company, type: any, description: As given to `stitch`.}
      - {name: tenant, type: "optional[str]", description: As for `stitch`.}
