-- One row for each day and event source, since one broken site hides in a total.
{{ config(enabled=identity_resolution._settings().has_events) }}
{%- if identity_resolution._renders(['int_identity__daily_counts']) %}

select
    event_date,
    source_name,
    {{ identity_resolution._health_columns() }}
from {{ identity_resolution._ref('int_identity__daily_counts') }}
where source_name <> ''
{%- endif %}
