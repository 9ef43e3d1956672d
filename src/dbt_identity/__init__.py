"""The `dbt-identity` command: a demo of the identity_resolution dbt package, and a report on its results."""
