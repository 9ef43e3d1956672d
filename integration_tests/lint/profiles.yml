lint:
  target: lint
  outputs:
    lint: {type: duckdb, path: ":memory:"}
