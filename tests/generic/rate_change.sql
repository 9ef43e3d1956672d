{#- The week-over-week check of the stitch rate, for any rate in any model. See docs/monitoring.md. -#}
{% test rate_change(model, date_column, hits, total=1, rows_per_visitor=1, warn_points=none, error_points=none) %}
{{ config(identity_resolution._by_severity()) }}
{%- set settings = identity_resolution._monitoring_settings() %}
{%- set error = identity_resolution._up_to_100('rate_change: error_points', settings.weekly_error_points if error_points is none else error_points) %}
{%- set warn = identity_resolution._up_to_100('rate_change: warn_points', settings.weekly_warn_points if warn_points is none else warn_points) %}
{%- set cluster = identity_resolution._whole_number('rate_change: rows_per_visitor', rows_per_visitor, 1) %}

with rate_days as (
    select
        '' as source_name,
        cast({{ date_column }} as date) as event_date,
        coalesce({{ hits }}, 0) as hits,
        {{ total }} as total,
        {{ identity_resolution._as_float(total) }} / {{ cluster }} as sample_size
    from {{ model }}
    where cast({{ date_column }} as date) >= {{ identity_resolution._days_ago(28, settings) }}
)

select
    severity,
    week_start,
    rate_pct,
    prev_rate_pct,
    change_points
from ({{ identity_resolution._weekly_moves('rate_days', [warn, error] | min, error, settings) }}) as moves
{% endtest %}
