version: 2

seeds:
  - name: identity__placeholders
    description: >
      Values that trackers send when they have none. Any run of zeros and dashes counts as well.
      Add your own with `identity_blocked_values`.
    config:
      enabled: "{{ true if var('identity_sources', none) else false }}"
    columns:
      - name: placeholder
        description: In lower case, and in backticks so that dbt does not load `null` as a null.
      - name: part
        description: "`value` matches a whole value; `mailbox` matches an email's part before the `@`."
