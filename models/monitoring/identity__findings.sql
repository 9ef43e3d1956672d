-- One row for each thing that looks broken now, with its likely cause. The tests tagged identity_monitoring read only this.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_events, settings='all')) }}
{%- set rate_moves = ref('identity_resolution', 'int_identity__rate_moves').render() %}
{%- set faults = ref('identity_resolution', 'int_identity__faults').render() %}
{%- set daily_counts = ref('identity_resolution', 'int_identity__daily_counts').render() %}
{%- set yesterday = identity_resolution._days_ago(1, settings) %}
{%- set certainty = "case when faults.cause is not null then 2 when moves.severity = 'warn' then 1 else 0 end" %}
{%- set has_surplus = 'device_users - explained_users >= %s and 100 * (device_users - explained_users) > %s * explained_users'
    | format(settings.min_sample, settings.surplus_users_pct) %}
{%- set is_named = '20 * visitor_events > total_events' %}

with stitched_days as (
    {{ identity_resolution._stitched_days(daily_counts) }}
    where source_name <> '' and event_date between {{ identity_resolution._days_ago(21, settings) }} and {{ yesterday }}
),

weekly_moves as (
    {{ identity_resolution._weekly_moves('stitched_days', settings.weekly_warn_points, settings.weekly_error_points, settings) }}
),

-- One rate can look like a swap by the chance of the day's volume, so half of those that moved must.
daily_moves as (
    select
        *,
        (is_swap and sum(case when is_swap then 1 else -1 end) over (partition by source_name) >= 0)
        or (has_count_moved and {{ identity_resolution._is_telltale('metric', 'direction') }}) as is_odd
    from {{ rate_moves }}
),

last_days as (
    select
        source_name as last_source,
        max(case when total_events > 0 then event_date end) as last_date,
        max(case when identified_events > 0 and event_date <= {{ yesterday }} then event_date end) as last_identified_date,
        coalesce(
            max(case when not ({{ has_surplus }}) and event_date <= {{ yesterday }} then event_date end),
            {{ identity_resolution._add_days('min(event_date)', -1) }}
        ) as last_explained_date,
        coalesce(
            max(case when {{ is_named }} and event_date <= {{ yesterday }} then event_date end), {{ identity_resolution._add_days('min(event_date)', -1) }}
        ) as last_named_date,
        max(case when total_events > 0 and event_date <= {{ yesterday }} then event_date end) as last_loaded_date
    from {{ daily_counts }}
    where event_date <= {{ settings.as_of }}
    group by source_name
),

-- Each rate that moved, with what it is called if no fault explains it. Then it is never an error.
moves as (
    select
        {{ identity_resolution._finding(
            check_name="case when metric like '%session%' then 'session_ids' else 'daily_rate' end",
            severity="case when is_odd then 'warn' else 'info' end",
            cause="case when not is_odd then 'traffic_changed' when direction < 0 then 'links_lost' when can_fall then 'links_gained' else 'rate_rose' end",
            source_name='source_name', event_date=yesterday, began_on='began_on', metric='metric', value='rate', baseline='baseline', threshold='threshold',
        ) }},
        direction,
        has_count_moved,
        is_young,
        true as can_be_error
    from daily_moves

    union all
    select
        {{ identity_resolution._finding(
            check_name="'weekly_stitch_rate'", severity="case when weeks.is_swap then 'warn' else 'info' end",
            cause="case when not weeks.is_swap then 'traffic_changed' when change_points < 0 then 'links_lost' else 'links_gained' end",
            source_name='weeks.source_name', event_date='week_start', began_on='least(coalesce(daily.began_on, week_start), %s)'
                | format(identity_resolution._add_days('week_start', 6)),
            metric="'stitch_rate_pct'", value='rate_pct', baseline='prev_rate_pct',
            threshold='prev_rate_pct + sign(change_points) * ' ~ settings.weekly_warn_points,
        ) }},
        case when weeks.change_points > 0 then 1 else -1 end as direction,
        weeks.change_points * (weeks.hits - weeks.prev_hits) > 0 as has_count_moved,
        false as is_young,
        weeks.severity = 'error' as can_be_error
    from weekly_moves as weeks
    left join {{ rate_moves }} as daily
        on weeks.source_name = daily.source_name and daily.metric = 'stitch_rate_pct' and daily.direction * weeks.change_points > 0
),

diagnosed as (
    select
        moves.*,
        {%- for name in ['cause', 'severity', 'began_on', 'alias_type', 'alias_id', 'alias'] %}
        faults.{{ name }} as fault_{{ name }},
        {%- endfor %}
        row_number() over (partition by moves.check_name, moves.source_name, moves.metric order by faults.fault_rank) as place,
        {{ certainty }} = max({{ certainty }}) over (partition by moves.source_name) as is_surest
    from moves
    left join {{ faults }} as faults
        on
            moves.source_name = faults.source_name
            and moves.has_count_moved
            and {{ identity_resolution._explains('faults.fault_rank', 'moves.metric', 'moves.direction') }}
            and faults.began_on <= {{ identity_resolution._add_days('moves.event_date', 6) }}
    -- A young source's first days say little of its ordinary ups and downs.
    where not moves.is_young or faults.cause is not null
),

-- A source with no identified event, beside the first fault that would explain it.
gaps as (
    select
        daily_gaps.*,
        last_days.last_loaded_date,
        last_days.last_identified_date,
        faults.cause as fault_cause,
        row_number() over (partition by daily_gaps.source_name order by faults.fault_rank) as place
    from {{ ref('identity_resolution', 'int_identity__daily_gaps').render() }} as daily_gaps
    inner join last_days on daily_gaps.source_name = last_days.last_source
    left join {{ faults }} as faults
        on daily_gaps.source_name = faults.source_name and {{ identity_resolution._explains('faults.fault_rank', "'stitch_rate_pct'", -1) }}
),

blamed_values as (
    select
        alias_id as blamed_id,
        case when count(distinct source_name) = 1 then min(source_name) end as blamed_source,
        min(began_on) as blamed_since
    from {{ faults }}
    group by alias_id
),

findings as (
    select
        {{ identity_resolution._finding(
            check_name='check_name', cause='coalesce(fault_cause, cause)', began_on='coalesce(fault_began_on, began_on)',
            severity="case when fault_cause is null then severity when can_be_error then fault_severity else 'warn' end",
            source_name='source_name', event_date='event_date', metric='metric', value='value', baseline='baseline', threshold='threshold',
            alias_type='fault_alias_type', alias_id='fault_alias_id', alias='fault_alias',
        ) }}
    from diagnosed
    -- A source gets one kind of answer: beside a fault or a warning, the counts no longer show what traffic did.
    where place = 1 and is_surest

    -- One empty day can be a late load. Two are an outage, which is an error until it is old news.
    union all
    select
        {{ identity_resolution._finding(
            check_name="case when is_empty then 'no_events' else 'zero_stitch_rate' end",
            severity="case when sure_empty_days = 2 and last_loaded_date >= %s then 'error' when fault_cause is not null then 'error' else 'warn' end"
                | format(identity_resolution._days_ago(settings.outage_error_days + 1, settings)),
            cause="case when is_empty then 'source_stopped' else coalesce(fault_cause, 'links_lost') end",
            source_name='source_name', event_date=yesterday,
            began_on=identity_resolution._add_days('case when is_empty then last_loaded_date else last_identified_date end', 1),
            metric="case when is_empty then 'total_events' else 'stitch_rate_pct' end",
            value=0, baseline='case when is_empty then usual_events else usual_stitch_rate end', threshold=0,
        ) }}
    from gaps
    where place = 1

    union all
    select
        {{ identity_resolution._finding(
            check_name="'users_over_devices'", severity="'warn'", cause="'unlinked_users'", source_name='source_name',
            event_date='event_date', began_on=identity_resolution._add_days('last_explained_date', 1),
            metric="'unique_users'", value='device_users', baseline='unique_devices', threshold='explained_users',
        ) }}
    from {{ daily_counts }} as counts
    inner join last_days on counts.source_name = last_days.last_source
    where counts.source_name <> '' and counts.event_date = {{ yesterday }} and {{ has_surplus }}

    -- That hardly any event has an identifier needs no baseline.
    union all
    select
        {{ identity_resolution._finding(
            check_name="'no_identifiers'", severity="case when last_named_date < %s then 'error' else 'warn' end" | format(identity_resolution._days_ago(2, settings)),
            cause="case when rejected_events * 2 > total_events then 'placeholder' else 'identifier_lost' end", source_name='source_name',
            event_date='event_date', began_on=identity_resolution._add_days('last_named_date', 1),
            metric="'no_identifier_pct'", value=identity_resolution._ratio('total_events - visitor_events', 'total_events'), threshold=95,
        ) }}
    from {{ daily_counts }} as counts
    inner join last_days on counts.source_name = last_days.last_source
    where counts.source_name <> '' and counts.event_date = {{ yesterday }} and counts.total_events >= {{ 5 * settings.min_sample }} and not {{ is_named }}

    union all
    select
        {{ identity_resolution._finding(
            check_name="'short_history'", severity="'info'", cause="'short_history'", source_name='source_name', event_date='young_until', began_on='first_date',
        ) }}
    from {{ ref('identity_resolution', 'int_identity__source_ages').render() }}
    where young_until >= {{ yesterday }}

    union all
    select
        {{ identity_resolution._finding(
            check_name='kind', severity='severity', cause='cause', source_name='blamed_source', alias_type='alias_type', alias_id='alias_id', alias='alias',
            event_date=identity_resolution._local_date('last_seen_at', settings.timezone), value='extent', threshold='threshold',
            began_on='coalesce(blamed_since, ' ~ identity_resolution._local_date('first_seen_at', settings.timezone) ~ ')',
        ) }}
    from {{ ref('identity_resolution', 'int_identity__odd_aliases').render() }} as odd_aliases
    left join blamed_values on odd_aliases.alias_id = blamed_values.blamed_id and odd_aliases.kind <> 'device_accounts'
    where odd_aliases.severity is not null

    union all
    select
        {{ identity_resolution._finding(
            check_name="'old_data'", severity="'info'", cause="'old_data'", event_date='last_date', began_on=identity_resolution._add_days('last_date', 1),
        ) }}
    from last_days
    where last_source = '' and last_date < {{ identity_resolution._days_ago(7, settings) }}
)

select
    check_name,
    severity,
    coalesce(case when metric is null then alias_type || ' ' || alias_id end, source_name, 'all sources') as subject,
    event_date,
    began_on,
    source_name,
    metric,
    {%- for name in ['value', 'baseline', 'threshold'] %}
    round({{ name }} * 100) / 100 as {{ name }},
    {%- endfor %}
    cause,
    case cause
        {%- for cause, texts in identity_resolution._causes().items() %}
        when '{{ cause }}' then {{ identity_resolution._literal(texts[0]) }}
        {%- endfor %}
    end as likely_cause,
    replace(replace(
        case
            {%- for cause, texts in identity_resolution._causes().items() %}
            {%- if texts[2:] %}
            when cause = '{{ cause }}' and alias_id is null then {{ identity_resolution._literal(texts[2]) }}
            {%- endif %}
            when cause = '{{ cause }}' then {{ identity_resolution._literal(texts[1]) }}
            {%- endfor %}
        end,
        '{began_on}', coalesce(cast(began_on as {{ dbt.type_string() }}), 'that day')
    ), '{alias_id}', coalesce(alias_id, '')) as what_to_do,
    alias_type,
    alias_id,
    alias
from findings
