{#- The instant at which a row asks who had a shared alias. No window holds the start of time. -#}
{% macro _moment(time, settings) -%}
    {%- if settings.shared_policy == 'last_person' -%}
        {{ identity_resolution._end_of_time() }}
    {%- else -%}
        coalesce({{ time }}, {{ identity_resolution._start_of_time() }})
    {%- endif -%}
{%- endmacro %}


{#-
    Who a set is at each moment for which a window decides. `rows` has set_key and seen_at, and `answers` is
    from _set_answers. Questions and windows are sorted together, because a range join would compare each of
    a kiosk's events with each of its windows.
-#}
{% macro _timed_answers(rows, answers, slots, settings) -%}
    {%- set windows = identity_resolution._ref('int_identity__windows') -%}
    with timed_sets as (
        select * from {{ answers }}
        where
            {{ 'false' if settings.shared_policy == 'nobody' else 'true' }}
            and coalesce({% for slot in slots %}timed_{{ slot }}, {% endfor %}null) is not null
    ),

    moments as (
        select distinct
            asking.set_key,
            {%- for slot in slots %}
            answers.timed_{{ slot }},
            {%- endfor %}
            {{ identity_resolution._moment('asking.seen_at', settings) }} as moment
        from {{ rows }} as asking
        inner join {{ identity_resolution._keyed('timed_sets', 'set_key') }} as answers on asking.set_key = answers.set_key
    ),

    timeline as (
        {%- for slot in slots %}
        select
            timed_{{ slot }} as alias_id,
            moment,
            {{ slot }} as slot,
            set_key,
            {{ identity_resolution._timestamp(none) }} as from_timestamp
        from moments
        where timed_{{ slot }} is not null
        union all
        {%- endfor %}
        select
            alias_id,
            from_timestamp as moment,
            {{ slots | length + 1 }} as slot,
            null as set_key,
            from_timestamp
        from {{ windows }}
    ),

    questions as (
        select
            alias_id,
            moment,
            slot,
            set_key,
            max(from_timestamp) over (
                partition by alias_id order by moment, slot rows between unbounded preceding and current row
            ) as from_timestamp
        from timeline
    ),

    held as (
        select
            questions.set_key,
            questions.moment,
            questions.slot,
            windows.merged_id,
            windows.account_id
        from questions
        inner join {{ windows }} as windows
            on questions.alias_id = windows.alias_id and questions.from_timestamp = windows.from_timestamp
        where questions.set_key is not null and questions.moment <= windows.to_timestamp
    )

    {{ identity_resolution._first_rows('held', ['set_key', 'moment'], ['slot'], ['merged_id', 'account_id']) }}
{%- endmacro %}


{#- A row's identity columns, by name, from its set's answer and, where there is one, the timed answer. -#}
{% macro _identity_columns(answer, timed, settings) %}
    {% set resolution -%}
        case
            when {{ timed }}moment is null then coalesce({{ answer }}resolution, 'pending')
            when {{ timed }}merged_id is null then 'none'
            else '{{ settings.shared_policy }}'
        end
    {%- endset %}
    {% set either = 'case when ' ~ timed ~ 'moment is null then ' ~ answer ~ '%s else ' ~ timed ~ '%s end' %}
    {% do return({
        'merged_id': either | format('merged_id', 'merged_id'),
        'account_id': either | format('account_id', 'account_id'),
        'is_identified': 'case when ' ~ timed ~ 'moment is null then coalesce(' ~ answer ~ "resolution in ('direct', 'stitched'), false) else "
            ~ timed ~ 'merged_id is not null end',
        'is_shared_device': 'coalesce(' ~ answer ~ 'is_shared_device, false)',
        'resolution': resolution,
    }) %}
{% endmacro %}
