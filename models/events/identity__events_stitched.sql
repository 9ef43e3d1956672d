-- One row for each row of an event source, with the person that it belongs to.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('view', enabled=settings.has_events, settings='all')) }}

select *  -- noqa: ambiguous.column_count
from {{ ref('identity_resolution', 'int_identity__event_table' if settings.has_events_table else 'int_identity__joined_events').render() }}
