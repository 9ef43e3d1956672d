packages:
  - local: "{{ env_var('IDENTITY_PACKAGE', '../../..') }}"
  - package: elementary-data/elementary
    version: 0.25.1
  - package: dbt-labs/dbt_utils
    version: [">=1.3.0", "<2.0.0"]
