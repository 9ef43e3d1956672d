-- One row for each day and event source, since one broken site hides in a total.
{{ config(**identity_resolution._config('table', enabled=identity_resolution._settings().has_events, settings='all')) }}

select
    event_date,
    source_name,
    {{ identity_resolution._health_columns() }}
from {{ ref('identity_resolution', 'int_identity__daily_counts').render() }}
where source_name <> ''
