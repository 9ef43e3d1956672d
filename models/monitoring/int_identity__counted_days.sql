-- One row for each day with events and each event source, and with several sources one for all, whose source_name is empty.
-- This is monitoring's only pass over the events. A run replaces the days that the alarms look back on, and those whose values were read again.
{%- set settings = identity_resolution._monitoring_settings() %}
{{ config(**identity_resolution._config('days', enabled=settings.has_events)) }}
{%- set load_days = ref('identity_resolution', 'int_identity__load_days').render() %}
{%- set day_values = ref('identity_resolution', 'int_identity__day_values').render() %}
{%- set day_answers = ref('identity_resolution', 'int_identity__day_answers').render() %}
{%- do identity_resolution._check_is_current('int_identity__day_values', load_days) %}
{%- set fingerprint = identity_resolution._fingerprint([
    identity_resolution._override_checksum(['block', 'allow', 'link', 'unlink', 'restore'], settings),
    identity_resolution._source_inputs(identity_resolution._opened_sources(settings.event_sources)),
    identity_resolution._big(settings.health_days),
]) %}
{%- set days = identity_resolution._days_listed_since_written(load_days, fingerprint, day='last_load_day') %}
{%- set is_due = 'true' if days is none else identity_resolution._is_date_to_count(days, day_values, settings) %}
{%- do identity_resolution._plan(replaced=none if days is none else is_due, keys=['event_date']) %}
{%- set is_kept = 'event_date >= ' ~ identity_resolution._days_ago(settings.health_days, settings) if settings.health_days else 'event_date is not null' %}
{%- set is_counted = is_due ~ ' and ' ~ is_kept %}
{%- set has_several = settings.event_sources | length > 1 %}
{%- set sums = ['total_events', 'identified_events', 'direct_events', 'rejected_events', 'shared_device_events'] %}
{%- set parts = identity_resolution._count_parts() %}

with due_facts as (
    {{ identity_resolution._facts_with_moments(
        ref('identity_resolution', 'int_identity__facts').render(), ref('identity_resolution', 'int_identity__answers').render(), settings
    ) }}
    where {{ is_counted }}
),

-- Ids are only counted here, and 64-bit hashes of them group a third faster. So does grouping before the join.
hashed as (
    select
        event_date,
        answer_day,
        source_name,
        set_key,
        moment,
        case when session_id is not null then {{ identity_resolution._hash(['session_id']) }} end as session_id
    from due_facts
),

facts as (
    select
        event_date,
        answer_day,
        source_name,
        set_key,
        moment,
        session_id,
        count(*) as events
    from hashed
    group by event_date, answer_day, source_name, set_key, moment, session_id
),

visits as (
    select
        facts.event_date,
        facts.source_name,
        {%- for name in ['device_alias_id', 'merged_id'] %}
        case when answers.{{ name }} is not null then {{ identity_resolution._hash(['answers.' ~ name]) }} end as {{ name }},
        {%- endfor %}
        facts.session_id,
        facts.events as total_events,
        case when answers.is_identified then facts.events else 0 end as identified_events,
        case when answers.has_direct_alias then facts.events else 0 end as direct_events,
        case when answers.has_rejected_value then facts.events else 0 end as rejected_events,
        case when answers.is_shared_device then facts.events else 0 end as shared_device_events
    from facts
    {{ identity_resolution._join_answers('(select * from %s where %s) as due_answers' | format(day_answers, is_counted), true) }}
),

loads as (
    select
        event_date,
        min(load_day) as first_load_day,
        max(load_day) as last_load_day
    from {{ day_values }}
    where {{ is_counted }}
    group by event_date
),

scoped as (
    {%- for name in ['source_name', "''"] if name == 'source_name' or has_several %}
    select
        event_date,
        {{ name }} as source_name,
        device_alias_id,
        merged_id,
        session_id,
        {{ sums | join(', ') }}
    from visits
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

-- A visitor is one person on one device.
by_visitor as (
    select
        event_date,
        source_name,
        device_alias_id,
        merged_id
        {%- for name in sums %},
        cast(sum({{ name }}) as {{ dbt.type_bigint() }}) as {{ name }}
        {%- endfor %}
    from scoped
    group by event_date, source_name, device_alias_id, merged_id
),

by_person as (
    select
        event_date,
        source_name,
        max(identified_events) > 0 as is_identified,
        count(device_alias_id) as devices
    from by_visitor
    where merged_id is not null
    group by event_date, source_name, merged_id
),

by_device as (
    select
        event_date,
        source_name,
        case when max(shared_device_events) > 0 then count(*) else 1 end as people,
        count(case when direct_events > 0 then 1 end) as direct_people
    from by_visitor
    where device_alias_id is not null
    group by event_date, source_name, device_alias_id
),

by_session_id as (
    select
        event_date,
        source_name,
        count(*) as devices
    from (
        select distinct
            event_date,
            source_name,
            session_id,
            device_alias_id
        from scoped
        where session_id is not null and device_alias_id is not null
    ) as device_sessions
    group by event_date, source_name, session_id
),

{%- for part, columns in parts.items() %}

{{ part }}_daily as (
    select
        event_date,
        source_name
        {%- for name, aggregate in columns.items() %},
        {{ aggregate }} as {{ name }}
        {%- endfor %}
    from {{ part }}
    group by event_date, source_name
){{ ',' if not loop.last }}
{%- endfor %}

select
    by_visitor_daily.event_date,
    by_visitor_daily.source_name,
    {%- for name in parts.values() | map('list') | sum(start=[]) %}
    {{ identity_resolution._big('coalesce(' ~ name ~ ', 0)') }} as {{ name }},
    {%- endfor %}
    loads.first_load_day,
    loads.last_load_day,
    {{ identity_resolution._stamps(load_days, fingerprint) }}
from by_visitor_daily
inner join loads on by_visitor_daily.event_date = loads.event_date
{%- for part in parts if part != 'by_visitor' %}
left join {{ part }}_daily
    on by_visitor_daily.event_date = {{ part }}_daily.event_date and by_visitor_daily.source_name = {{ part }}_daily.source_name
{%- endfor %}
