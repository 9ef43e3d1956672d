-- How many identified people used one device in the last 30 complete days, how many two, and so on.
-- Most use one to three. A long tail means that cookies do not last, or that strangers were merged.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(enabled=settings.has_events) }}

with people as (
    select
        merged_id,
        count(distinct device_alias_id) as devices
    from {{ ref('identity_resolution', 'identity__events_stitched') }}
    where
        is_identified
        and device_alias_id is not null
        and event_date between {{ identity_resolution._days_ago(30, settings) }} and {{ identity_resolution._days_ago(1, settings) }}
    group by merged_id
)

select
    devices,
    count(*) as people,
    {{ identity_resolution._ratio('count(*)', 'sum(count(*)) over ()') }} as people_pct
from people
group by devices
order by devices
