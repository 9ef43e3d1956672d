identity_demo:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: demo.duckdb
      threads: 2
