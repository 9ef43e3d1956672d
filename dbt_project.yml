name: identity_resolution
version: 0.7.2
config-version: 2
require-dbt-version: [">=1.10.8", "<2.0.0"]

models:
  identity_resolution:
    +schema: identity
    +materialized: identity

seeds:
  identity_resolution:
    +schema: identity
