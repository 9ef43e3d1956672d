-- One row for each source that had no events yesterday, or no identified ones, where most of the same weekdays before it did.
-- A source less than a week old is compared with all its days.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(**identity_resolution._config('view', enabled=settings.has_events, settings='all')) }}
{%- set daily_counts = ref('identity_resolution', 'int_identity__daily_counts').render() %}
{%- set days_before = dbt.datediff('counts.event_date', 'checked.event_date', 'day') %}

with compared as (
    select
        counts.*,
        checked.event_date as checked_date,
        checked.total_events = 0 as is_empty,
        checked.sample_size as checked_size,
        {{ days_before }} as days_before,
        max({{ days_before }}) over (partition by checked.source_name, checked.event_date) as oldest_days_before
    from {{ daily_counts }} as checked
    inner join {{ daily_counts }} as counts on checked.source_name = counts.source_name
    where
        checked.source_name <> ''
        and checked.identified_events = 0
        and checked.event_date between {{ identity_resolution._days_ago(2, settings) }} and {{ identity_resolution._days_ago(1, settings) }}
        and {{ days_before }} between 1 and {{ 7 * settings.history_weeks }}
),

usual as (
    select
        source_name,
        checked_date,
        is_empty,
        -- More visitors than usual, such as bots, make it no stranger that none is known.
        least(checked_size, avg(sample_size)) as day_size,
        count(case when mod(days_before, 7) = 0 then 1 end) >= {{ settings.min_history_weeks }} as has_history,
        2 * count(case when least(total_events, greatest(unique_users, sample_size)) >= {{ settings.min_sample }} then 1 end)
        > count(*) as has_events,
        2 * count(case when identified_events > 0 then 1 end) > count(*) as has_identified,
        avg({{ identity_resolution._as_float('total_events') }}) as usual_events,
        100 * {{ identity_resolution._as_float('sum(identified_events)') }} / nullif(sum(total_events), 0) as usual_stitch_rate,
        sum(sample_size) as history_size
    from compared
    where mod(days_before, 7) = 0 or oldest_days_before < 7
    group by source_name, checked_date, is_empty, checked_size
),

gaps as (
    select
        *,
        count(case when is_empty and has_history then 1 end) over (partition by source_name) as sure_empty_days
    from usual
    where case
        when is_empty then has_events
        else has_identified and {{ identity_resolution._beyond_chance('0', 'day_size', 'usual_stitch_rate', 'history_size', settings) }}
    end
)

select * from gaps
where checked_date = {{ identity_resolution._days_ago(1, settings) }}
