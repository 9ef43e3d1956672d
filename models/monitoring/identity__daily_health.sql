-- One row for each day, over all event sources.
{{ config(enabled=identity_resolution._settings().has_events) }}

select
    event_date,
    {{ identity_resolution._health_columns() }}
from {{ identity_resolution._ref('int_identity__daily_counts') }}
where source_name = ''
