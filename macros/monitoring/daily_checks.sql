{#-
    The checks on the last two complete days. Each reads `compared`: rows of int_identity__daily_counts, each beside a
    checked_date that it lies days_before, within the history.
-#}

{#- One row for each rate, source and checked day that is unlike the same weekday of earlier weeks. -#}
{% macro _daily_moves(compared, settings) -%}
    with measured as (
        {%- for name, rate in identity_resolution._rates().items() %}
        {%- set percent = identity_resolution._as_float('100.0 * (%s)') ~ ' / nullif(' ~ rate.total ~ ', 0)' %}
        select
            source_name,
            checked_date,
            days_before,
            '{{ name }}' as metric,
            {{ percent | format(rate.hits) }} as rate,
            {{ percent | format(rate.backfill or 0) }} as backfill,
            {{ percent | format('busiest_visitor_events' if rate.total == 'total_events' else 1) }} as one_visitor,
            {{ identity_resolution._as_float(rate.sample) }} as sample_size,
            {{ 'true' if rate.falls else 'false' }} as can_fall,
            {{ 'true' if rate.per_source else 'false' }} as rises_with_traffic
        from {{ compared }}
        where mod(days_before, 7) = 0 and {{ rate.total }} > 0 {{- " and source_name <> ''" if rate.per_source }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    history as (
        select
            *,
            row_number() over (partition by source_name, checked_date, metric order by rate, days_before) as place,
            count(*) over (partition by source_name, checked_date, metric) as weeks
        from measured
        where days_before > 0
    ),

    -- The highest and lowest weeks are left out, so that one past incident neither hides the next nor alarms by ending.
    usual as (
        select
            source_name,
            checked_date,
            metric,
            avg(rate) as baseline,
            max(rate) - min(rate) as spread,
            greatest(avg(backfill), 0) * {{ settings.backfill_pct }} / 100 as backfill,
            sum(sample_size) as history_size,
            avg(sample_size) as usual_size
        from history
        where weeks >= {{ settings.min_history_weeks }} and (weeks < 4 or place between 2 and weeks - 1)
        group by source_name, checked_date, metric
    ),

    expectations as (
        select
            measured.source_name,
            measured.checked_date,
            measured.metric,
            measured.rate,
            measured.sample_size,
            usual.baseline,
            usual.history_size,
            case when measured.rate > usual.baseline then 1 else -1 end as direction,
            case
                when measured.rate <= usual.baseline then usual.backfill
                when measured.rises_with_traffic then usual.baseline * greatest(measured.sample_size / usual.usual_size - 1, 0)
                else 0
            end as excused,
            greatest(
                {{ settings.daily_warn_points }},
                {{ settings.daily_warn_pct }} * least(usual.baseline, 100 - usual.baseline) / 100,
                {{ settings.daily_warn_spreads }} * usual.spread,
                measured.one_visitor
            ) as ordinary_move
        from measured
        inner join usual
            on measured.source_name = usual.source_name and measured.checked_date = usual.checked_date and measured.metric = usual.metric
        where measured.days_before = 0 and (measured.can_fall or measured.rate > usual.baseline)
    ),

    bounded as (
        select
            *,
            baseline + direction * excused as expected,
            baseline + direction * case when direction > 0 then excused + ordinary_move else greatest(excused, ordinary_move) end as threshold
        from expectations
    )

    select
        source_name,
        checked_date,
        metric,
        rate,
        baseline,
        threshold,
        direction,
        case
            when sum(case when direction * (rate - expected) > {{ settings.daily_error_points }} then 1 else 0 end)
                over (partition by source_name, metric, direction) = 2 then 'error'
            else 'warn'
        end as severity
    from bounded
    where
        direction * (rate - threshold) > 0
        and {{ identity_resolution._beyond_chance('rate', 'sample_size', 'expected', 'history_size', settings) }}
{%- endmacro %}


{#-
    One row for each source and checked day that has no events, or no identified ones, where most of the same
    weekdays before it did. A source less than a week old is compared with all its days.
-#}
{% macro _daily_gaps(compared, settings) -%}
    with usual as (
        select
            source_name,
            checked_date,
            count(case when mod(days_before, 7) = 0 then 1 end) >= {{ settings.min_history_weeks }} as has_history,
            2 * count(case when least(total_events, greatest(unique_users, sample_size)) >= {{ settings.min_sample }} then 1 end)
            > count(*) as has_events,
            2 * count(case when identified_events > 0 then 1 end) > count(*) as has_identified,
            avg({{ identity_resolution._as_float('total_events') }}) as total_events,
            100 * {{ identity_resolution._as_float('sum(identified_events)') }} / nullif(sum(total_events), 0) as stitch_rate,
            sum(sample_size) as history_size
        from {{ compared }}
        where days_before > 0 and (mod(days_before, 7) = 0 or oldest_days_before < 7)
        group by source_name, checked_date
    )

    select
        days.source_name,
        days.checked_date,
        days.total_events = 0 as is_empty,
        usual.has_history,
        usual.total_events as usual_events,
        usual.stitch_rate as usual_stitch_rate
    from {{ compared }} as days
    inner join usual on days.source_name = usual.source_name and days.checked_date = usual.checked_date
    where
        days.days_before = 0
        and days.identified_events = 0
        and case
            when days.total_events = 0 then usual.has_events
            else usual.has_identified
                and {{ identity_resolution._beyond_chance('0', 'days.sample_size', 'usual.stitch_rate', 'usual.history_size', settings) }}
        end
{%- endmacro %}
