version: 2

models:
  - name: identity__events_stitched
    description: >
      One row for each row of a source with `events: true`, with the person that it belongs to. The sources'
      `columns` come before `event_key`. Where an event source has `company`, the last column is the row's own `company_id`.
    data_tests:
      # It only warns, as an error here would hold back the health tables that explain it.
      - elementary.volume_anomalies:
          name: identity_elementary_volume
          arguments:
            timestamp_column: event_timestamp
            training_period: {period: day, count: 42}
            exclude_detection_period_from_training: true
            anomaly_sensitivity: "{{ var('identity_min_sigmas', 4) }}"
          config:
            enabled: "{{ (var('identity_elementary', false) | string | lower == 'true') | as_bool }}"
            tags: [identity_elementary]
            severity: warn
    columns:
      - {name: source_name, description: The source's name in `identity_sources`.}
      - {name: event_id, description: "The source's event id as text. It may be null, or repeat."}
      - {name: event_timestamp, description: The time in UTC. Null if it is unknown.}
      - {name: event_date, description: The date in `identity_timezone`.}
      - {name: device_alias_id, description: The `alias_id` of the row's strongest device.}
      - {name: session_id, description: The source's session id as text. A session is a device and this id.}
      - {name: merged_id, description: "The person. If `resolution` is `ambiguous`, the shared alias's id, which names nobody, or null if a person has that id."}
      - {name: account_id, description: "The person's account, if they have one."}
      - {name: is_identified, description: Whether the row belongs to a person with an alias that is not a device.}
      - {name: is_shared_device, description: Whether some device on the row is shared.}
      - name: resolution
        description: >
          How it was decided: `direct`, `stitched`, `time_window`, `last_person`, `anonymous`, `ambiguous` or `none`.
          `pending` marks a row that a run has stored and not yet answered.
      - {name: has_direct_alias, description: Whether the row itself carried a usable alias that is not a device.}
      - {name: has_rejected_value, description: Whether the row carried a rejected value.}
      - name: event_key
        description: >
          Unique, and the same after a rebuild or a merge. It is a hash of the source, the time, `event_id` or else the row's
          identifiers, and a number for rows that share all those. Without an `event_id`, it changes with the source's `identifiers` and with
          `identity_key_salt`. A column of yours with this name takes its place.

  - name: int_identity__answers
    description: One row for each set of the graph that has events, traits or a company, with who its rows are.

  - name: int_identity__day_answers
    description: >
      One row for each set, load day and event date, with who its rows are: the graph's answer, or else a visitor.

  - name: int_identity__event_table
    description: The stitched events as a table, under identity_events_table.

  - name: int_identity__joined_events
    description: One row for each row of an event source, joined to its person as it is read.

  - name: int_identity__emptied_events
    description: One row for each load day on which an erased person has kept events, whose text its hook empties.
