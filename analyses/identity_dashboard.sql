-- The last 30 complete days, newest first, with how far the stitch rate is from the same weekday a week before.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(enabled=settings.has_events) }}
{%- set health = ref('identity_resolution', 'identity__daily_health') %}

select
    days.event_date,
    days.total_events,
    days.unique_users,
    days.unique_devices,
    days.unique_sessions,
    days.stitch_rate_pct,
    round(days.stitch_rate_pct - earlier.stitch_rate_pct, 2) as change_in_a_week,
    days.direct_rate_pct,
    days.rejected_rate_pct,
    days.consolidation_rate_pct,
    days.shared_device_pct,
    days.id_merges,
    days.id_splits
from {{ health }} as days
left join {{ health }} as earlier on days.event_date = {{ identity_resolution._add_days('earlier.event_date', 7) }}
where days.event_date between {{ identity_resolution._days_ago(30, settings) }} and {{ identity_resolution._days_ago(1, settings) }}
order by days.event_date desc
