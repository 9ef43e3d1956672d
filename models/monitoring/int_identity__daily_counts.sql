-- One row for each day and event source, empty days too, and one for each day of all sources, whose source_name is empty.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_events, settings='all')) }}
{%- set has_several = settings.event_sources | length > 1 %}
{%- set parts = identity_resolution._count_parts() %}
{%- set names = parts.values() | map('list') | sum(start=[]) %}
{%- set filled_days = 28 %}

-- No two tenants share a person, a device or a session, so their counts add up.
with day_counts as (
    select
        event_date,
        source_name
        {%- for columns in parts.values() %}
        {%- for name, aggregate in columns.items() %},
        {{ identity_resolution._big(('max(%s)' if aggregate.startswith('max') else 'sum(%s)') | format(name)) }} as {{ name }}
        {%- endfor %}
        {%- endfor %}
    from {{ ref('identity_resolution', 'int_identity__counted_days').render() }}
    where {{ 'event_date >= ' ~ identity_resolution._days_ago(settings.health_days, settings) if settings.health_days else 'true' }}
    group by event_date, source_name
),

-- Empty days get a row for four weeks after any event. Data older than that ends at its last day.
calendar_end as (
    select
        case
            when max(event_date) >= {{ identity_resolution._days_ago(filled_days + 1, settings) }}
                then {{ identity_resolution._days_ago(1, settings) }}
            else max(event_date)
        end as last_date
    from day_counts
    where event_date < {{ settings.as_of }}
),

steps as (
    {%- for step in range(filled_days + 1) %}
    select {{ step }} as days_after
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

calendar as (
    select distinct
        {{ identity_resolution._add_days('day_counts.event_date', 'steps.days_after') }} as event_date,
        day_counts.source_name
    from day_counts
    cross join calendar_end
    cross join steps
    where steps.days_after = 0 or {{ identity_resolution._add_days('day_counts.event_date', 'steps.days_after') }} <= calendar_end.last_date
),

counts as (
    select
        calendar.event_date,
        calendar.source_name
        {%- for name in names %},
        coalesce(day_counts.{{ name }}, 0) as {{ name }}
        {%- endfor %}
    from calendar
    left join day_counts on calendar.event_date = day_counts.event_date and calendar.source_name = day_counts.source_name
),

-- With one source, each row is given twice: the total is a copy of it.
scopes as (
    select false as is_copy
    {%- if not has_several %}
    union all
    select true as is_copy
    {%- endif %}
)

select
    counts.event_date,
    case when scopes.is_copy then '' else counts.source_name end as source_name,
    {%- for name in names %}
    counts.{{ name }},
    {%- endfor %}
    -- Kish's effective sample size: a visitor's events are all alike, so they count as one weighted observation.
    counts.total_events
    * coalesce({{ identity_resolution._as_float('counts.visitor_events') }} / nullif(counts.visitor_events_squared, 0), 1) as sample_size
from counts
cross join scopes
