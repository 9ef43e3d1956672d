version: 2

sources:
  - name: raw
    tables: [{name: visits}]

# dbt lets only a model's own package describe it, so the tests are on views of the outputs.
models:
  - name: health
    data_tests:
      - dbt_utils.expression_is_true:
          name: stitching_only_adds
          arguments: {expression: stitch_rate_pct >= direct_rate_pct}
      - dbt_utils.expression_is_true:
          name: a_day_with_events_has_a_rate
          arguments: {expression: stitch_rate_pct is not null}
          config: {where: total_events > 0}
    columns:
      - name: stitch_rate_pct
        data_tests:
          - dbt_utils.accepted_range:
              name: stitch_rate_is_a_percentage
              arguments: {min_value: 0, max_value: 100}
      - name: shared_device_pct
        data_tests:
          - dbt_utils.accepted_range:
              name: few_events_are_on_shared_devices
              arguments: {min_value: 0, max_value: 5}

  - name: mapping
    data_tests:
      - dbt_utils.mutually_exclusive_ranges:
          name: windows_do_not_overlap
          arguments:
            lower_bound_column: from_timestamp
            upper_bound_column: to_timestamp
            partition_by: alias_id
            gaps: allowed
