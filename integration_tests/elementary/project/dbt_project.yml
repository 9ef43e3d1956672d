name: shop
profile: shop

flags:
  send_anonymous_usage_stats: false
  # Elementary replaces dbt's test materialization.
  require_explicit_package_overrides_for_builtin_materializations: false

models:
  elementary:
    +schema: elementary

vars:
  identity_elementary: true
  identity_sources:
    - name: visits
      source: [raw, visits]
      identifiers: {anonymous_id: anonymous_id, user_id: user_id, email: email}
      timestamp: event_time
      session_id: session_id
      events: true
