-- One row for each ISO week, over all event sources.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_events, settings='all')) }}

with total_days as (
    {{ identity_resolution._stitched_days(ref('identity_resolution', 'int_identity__daily_counts').render()) }}
    where source_name = ''
),

total_weeks as (
    {{ identity_resolution._weeks('total_days', settings) }}
)

select
    week_start,
    is_complete,
    {{ identity_resolution._big('total') }} as total_events,
    rate_pct as stitch_rate_pct,
    prev_rate_pct as prev_week_rate_pct,
    change_points as week_over_week_change
from total_weeks
