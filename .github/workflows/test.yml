name: test

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  suite:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        target:
          - test
          - test-dbt-1.10
          - test-dbt-1.12
          - test-bigquery
          - test-redshift
          - test-snowflake
          - test-spark
          - test-spark-3.5
          - test-trino
          - test-elementary
    steps:
      - uses: actions/checkout@v4
        with:
          # The upgrade tests build earlier releases from their commits.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v4
        if: startsWith(matrix.target, 'test-spark') || matrix.target == 'test-trino'
        with:
          distribution: temurin
          java-version: "17"
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.target == 'test-trino'
      - run: make ${{ matrix.target }}
