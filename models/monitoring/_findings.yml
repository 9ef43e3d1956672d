version: 2

models:
  - name: identity__findings
    description: One row for each thing that looks broken on `identity_as_of`, with its likely cause.
    config:
      post_hook: "{{ identity_resolution._record_findings_run() }}"
    data_tests:
      - identity_resolution.no_findings:
          name: identity_weekly_stitch_rate
          arguments: {check_name: weekly_stitch_rate}
          config: &alarm {tags: [identity_monitoring]}
      - identity_resolution.no_findings:
          name: identity_daily_rate
          arguments: {check_name: daily_rate}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_zero_stitch_rate
          arguments: {check_name: zero_stitch_rate}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_no_events
          arguments: {check_name: no_events}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_no_identifiers
          arguments: {check_name: no_identifiers}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_device_accounts
          arguments: {check_name: device_accounts}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_common_value
          arguments: {check_name: common_value}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_person_size
          arguments: {check_name: person_size}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_session_ids
          arguments: {check_name: session_ids}
          config: *alarm
      - identity_resolution.no_findings:
          name: identity_users_over_devices
          arguments: {check_name: users_over_devices}
          config: *alarm
    columns:
      - {name: check_name, description: The check. Its dbt test has this name with `identity_` in front.}
      - {name: severity, description: "`error`, `warn`, or `info`, which raises no test."}
      - {name: subject, description: "A source's name, `all sources`, or an alias's type and id."}
      - {name: event_date, description: "The last day that shows it, the week's Monday, the day on which the alias was last seen, or the last of a `short_history`."}
      - {name: began_on, description: "The day on which the change began. For a check of one alias or person, the day on which it was first seen."}
      - {name: source_name, description: "The source. Null for `old_data`, and for an alias that no source's fault is blamed on."}
      - {name: metric, description: "The column of `identity__daily_health` that it is about, if any."}
      - {name: value, description: What was measured.}
      - {name: baseline, description: "What is usual, for a check against history."}
      - {name: threshold, description: The limit that the value passed.}
      - {name: cause, description: A stable code for the likely cause.}
      - {name: likely_cause, description: The same in words.}
      - {name: what_to_do, description: "What to look at, and the usual fix."}
      - {name: alias_type, description: "The type of the alias that it is about, or of the placeholder that is to blame."}
      - {name: alias_id, description: "That alias or, for a person, their `merged_id`."}
      - {name: alias, description: "The raw value, for a placeholder and for the check `common_value` alone."}

  - name: int_identity__source_ages
    description: One row for each event source, with its first day and the last on which it is young.

  - name: int_identity__rate_moves
    description: One row for each event source and rate that was unlike the same weekday of earlier weeks yesterday.
    columns:
      - {name: source_name, description: The source.}
      - {name: metric, description: The rate's column in `identity__daily_source_health`.}
      - {name: direction, description: "1 for a rise, and -1 for a fall."}
      - {name: can_fall, description: Whether a fall of this rate is watched for.}
      - {name: began_on, description: The first day of the move.}
      - {name: rate, description: Yesterday's rate.}
      - {name: baseline, description: The usual rate on that weekday.}
      - {name: threshold, description: The limit that the rate passed.}
      - {name: is_young, description: Whether the baseline is the source's first three days.}
      - {name: hits, description: Yesterday's count above the line of the rate.}
      - {name: weight, description: The size of the move times that of its sample.}
      - {name: is_severe, description: Whether it is large and old enough for an error.}
      - {name: has_count_moved, description: Whether that count moved the same way.}
      - {name: is_swap, description: "Whether that count lost about what the rest gained, or the reverse."}
      - {name: is_drastic, description: "Whether the rate and that count both doubled, or the count halved and the rate fell to a quarter."}
      - {name: is_all_or_none, description: "Whether that count, or for a rise the rest, all but vanished."}

  - name: int_identity__faults
    description: One row for each event source and fault of which its rates hold evidence.
    columns:
      - {name: source_name, description: The source.}
      - {name: fault_rank, description: "Of two faults that would explain a move, the lower rank does."}
      - {name: cause, description: The fault's code.}
      - {name: severity, description: "`error` or `warn`."}
      - {name: began_on, description: Its first day.}
      - {name: alias_type, description: "The type of the placeholder that is to blame, if one is."}
      - {name: alias_id, description: Its id.}
      - {name: alias, description: Its raw value.}

  - name: int_identity__daily_gaps
    description: One row for each source that had no events yesterday, or no identified ones, where most of the same weekdays before it did.

  - name: int_identity__odd_aliases
    description: >
      One row for each device, value or person in use that stands out. `kind` is the check that it fails, or else the fault that
      it could be to blame for.
