version: 2

models:
  - name: identity__daily_health
    description: >
      One row for each day, over all event sources. Rates are in percent to two places, and null where there is
      nothing to divide by. An empty day has a row for four weeks after any event. Events of unknown time are left out.
      A run counts again the last 44 days, and older days whose rows changed. Other days keep their figures until a full refresh.
    data_tests:
      - elementary.column_anomalies:
          name: identity_elementary_stitch_rate
          arguments:
            column_name: stitch_rate_pct
            <<: &anomalies
              column_anomalies: [average]
              timestamp_column: event_date
              training_period: {period: day, count: 42}
              exclude_detection_period_from_training: true
              anomaly_sensitivity: "{{ var('identity_min_sigmas', 4) }}"
          config: &elementary
            enabled: "{{ (var('identity_elementary', false) | string | lower == 'true') | as_bool }}"
            tags: [identity_elementary]
      - elementary.column_anomalies:
          name: identity_elementary_direct_rate
          arguments: {<<: *anomalies, column_name: direct_rate_pct}
          config: *elementary
      # Elementary makes no allowance for small counts, so the rates that are near zero only warn.
      - elementary.column_anomalies:
          name: identity_elementary_consolidation_rate
          arguments: {<<: *anomalies, column_name: consolidation_rate_pct}
          config: {<<: *elementary, severity: warn}
      - elementary.column_anomalies:
          name: identity_elementary_shared_device_rate
          arguments: {<<: *anomalies, column_name: shared_device_pct, anomaly_direction: spike}
          config: {<<: *elementary, severity: warn}
      - elementary.column_anomalies:
          name: identity_elementary_rejected_rate
          arguments: {<<: *anomalies, column_name: rejected_rate_pct, anomaly_direction: spike}
          config: {<<: *elementary, severity: warn}
    columns:
      - &event_date {name: event_date, description: The day in `identity_timezone`.}
      - &total_events {name: total_events, description: Its events.}
      - &identified_events {name: identified_events, description: Those that belong to an identified person.}
      - &unique_users {name: unique_users, description: "Distinct `merged_id`s, anonymous visitors included."}
      - &identified_users {name: identified_users, description: Distinct identified people.}
      - &unique_devices {name: unique_devices, description: Distinct devices.}
      - &unique_sessions {name: unique_sessions, description: Distinct pairs of a device and a session id.}
      - &stitch_rate {name: stitch_rate_pct, description: "Identified events / all events. As a rule of thumb, 60 to 80 where sign-in is required, and 10 to 30 elsewhere."}
      - &direct_rate {name: direct_rate_pct, description: Events that carried a usable alias other than a device / all events. It shows a broken sign-in that stitching hides.}
      - &direct_visitors {name: direct_visitor_pct, description: "Visitors with such an event / all visitors. A visitor is one person on one device."}
      - &rejected_rate {name: rejected_rate_pct, description: Events that carried a rejected value / all events.}
      - &no_identifier {name: no_identifier_pct, description: Events with no usable identifier / all events.}
      - &shared_device {name: shared_device_pct, description: Events on a shared device / all events. It is usually under 2.}
      - &consolidation_rate
        name: consolidation_rate_pct
        description: (Devices - `merged_id`s) / devices, over events that have a device. Shared devices can make it negative.
      - &device_rate {name: devices_per_100_events, description: Devices / events that have one. Near 100 if cookies do not last.}
      - &shared_session_ids {name: shared_session_id_pct, description: Raw session ids seen on several devices / all raw session ids.}
      - &repeated_sessions {name: repeated_session_pct, description: (Sessions - raw session ids) / sessions. It shows one id on very many devices.}
      - &known_sign_ins {name: known_sign_in_pct, description: Devices with an event that carried a usable alias other than a device / devices of identified people.}
      - &many_devices {name: many_device_pct, description: Identified people on three or more devices / identified people on any.}
      - &switched_devices {name: switched_device_pct, description: Devices on which events named two or more people / devices on which they named any.}
      - &largest_person {name: largest_person_pct, description: The devices of the person with the most / all devices. 0 if nobody has ten.}
      - &fragmentation {name: devices_per_person, description: "Fragmentation: the mean number of devices of the identified people who used one."}
      - {name: id_merges, description: "`merged_id`s that the day's runs merged into another. Most are visitors who signed in."}
      - {name: identified_merges, description: "Those that were identified people, and were merged with another one. Gaining a stronger alias does not count."}
      - {name: id_splits, description: "`merged_id`s that the day's runs split."}
      - {name: id_churn_pct, description: "Identified people whose id the day's runs merged, split, renamed or retired / all identified people now."}

  - name: identity__daily_source_health
    description: One row for each day and event source, with the counts and rates of `identity__daily_health`.
    columns:
      - *event_date
      - {name: source_name, description: The source's name in `identity_sources`.}
      - *total_events
      - *identified_events
      - *unique_users
      - *identified_users
      - *unique_devices
      - *unique_sessions
      - *stitch_rate
      - *direct_rate
      - *direct_visitors
      - *rejected_rate
      - *no_identifier
      - *shared_device
      - *consolidation_rate
      - *device_rate
      - *shared_session_ids
      - *repeated_sessions
      - *known_sign_ins
      - *many_devices
      - *switched_devices
      - *largest_person
      - *fragmentation

  - name: identity__daily_tenant_health
    description: One row for each day and tenant that has events, with the counts and rates of `identity__daily_health`.
    columns:
      - *event_date
      - {name: tenant, description: Null for the rows that have none.}
      - *total_events
      - *identified_events
      - *unique_users
      - *identified_users
      - *unique_devices
      - *unique_sessions
      - *stitch_rate
      - *direct_rate
      - *direct_visitors
      - *rejected_rate
      - *no_identifier
      - *shared_device
      - *consolidation_rate
      - *device_rate
      - *shared_session_ids
      - *repeated_sessions
      - *known_sign_ins
      - *many_devices
      - *switched_devices
      - *largest_person
      - *fragmentation

  - name: identity__weekly_health
    description: One row for each ISO week, over all event sources.
    columns:
      - {name: week_start, description: Its Monday.}
      - {name: is_complete, description: "Whether it ended before `identity_as_of`, and the data neither begins nor ends inside it."}
      - *total_events
      - *stitch_rate
      - {name: prev_week_rate_pct, description: The stitch rate of the week before.}
      - {name: week_over_week_change, description: The difference in points. Null unless both weeks are complete.}

  - name: int_identity__daily_counts
    description: One row for each day and event source, and one for each day of all sources. All rates come from it.
    columns:
      - *event_date
      - {name: source_name, description: "The source's name, or empty for all sources."}
      - *total_events
      - *identified_events
      - {name: direct_events, description: Those that carried a usable alias other than a device.}
      - {name: rejected_events, description: Those that carried a rejected value.}
      - {name: shared_device_events, description: Those on a shared device.}
      - {name: device_events, description: Those that have a device.}
      - {name: visitors, description: Distinct pairs of a person and a device. One of the two may be missing.}
      - {name: direct_visitors, description: Those with an event that carried a usable alias other than a device.}
      - {name: visitor_events, description: The events that have a person or a device.}
      - {name: busiest_visitor_events, description: The most events of one visitor.}
      - *unique_users
      - *identified_users
      - {name: device_users, description: Distinct `merged_id`s on events that have a device.}
      - {name: identified_device_users, description: The identified ones among them.}
      - {name: identified_devices, description: Distinct pairs of an identified person and a device.}
      - {name: many_device_users, description: Identified people on three or more devices.}
      - {name: largest_person_devices, description: The most devices of one person.}
      - *unique_devices
      - {name: explained_users, description: "One for each device, or for a shared one, each person on it."}
      - {name: direct_devices, description: Devices with an event that carried a usable alias other than a device.}
      - {name: switched_devices, description: Those on which such events named two or more people.}
      - *unique_sessions
      - {name: session_ids, description: Distinct raw session ids on events that have a device.}
      - {name: shared_session_ids, description: Those seen on several devices.}
      - {name: sample_size, description: How many independent observations the events are worth.}

  - name: int_identity__counted_days
    description: One row for each day with events and each event source, and with several sources one for all, whose source_name is empty.
