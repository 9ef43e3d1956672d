-- The stitched events as a table, under identity_events_table.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_events_table, cluster=['merged_id', 'device_alias_id'], date='event_date')) }}

select * from {{ ref('identity_resolution', 'int_identity__joined_events').render() }}
