-- Is the raw session id a key? One row for each id that a source gave to several devices since seven days ago,
-- worst first. If there are any, count sessions by device and session id, as the health tables do.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(enabled=settings.has_events) }}

select
    source_name,
    session_id,
    count(distinct device_alias_id) as devices,
    count(distinct merged_id) as people,
    min(event_timestamp) as first_seen_at,
    max(event_timestamp) as last_seen_at
from {{ ref('identity_resolution', 'identity__events_stitched') }}
where session_id is not null and event_date >= {{ identity_resolution._days_ago(7, settings) }}
group by source_name, session_id
having count(distinct device_alias_id) > 1
order by devices desc, source_name asc, session_id asc
