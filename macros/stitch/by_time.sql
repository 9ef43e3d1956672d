{#- The instant at which a row asks who had a shared alias. No window holds the start of time. -#}
{% macro _moment(time, settings) -%}
    {%- if settings.shared_policy == 'time_window' -%}
        coalesce({{ time }}, {{ identity_resolution._start_of_time() }})
    {%- else -%}
        {{ identity_resolution._end_of_time() if settings.shared_policy == 'last_person' else identity_resolution._start_of_time() }}
    {%- endif -%}
{%- endmacro %}


{#-
    Who a set is at each moment for which a window decides. `moments` has set_key, timed_before and moment, and
    `shared` the set_key, place and node_key of the sets' shared aliases. Questions and windows are sorted together,
    because a range join would compare each of a kiosk's events with each of its windows.
-#}
{% macro _timed_answers(moments, shared, windows) -%}
    with timeline as (
        select
            shared.node_key,
            moments.moment,
            shared.place,
            moments.set_key,
            {{ identity_resolution._timestamp(none) }} as from_timestamp
        from {{ moments }} as moments
        inner join {{ shared }} as shared on moments.set_key = shared.set_key and moments.timed_before > shared.place
        union all
        select
            node_key,
            from_timestamp as moment,
            99 as place,
            null as set_key,
            from_timestamp
        from {{ windows }} as windows
        where from_timestamp is not null
    ),

    questions as (
        select
            node_key,
            moment,
            place,
            set_key,
            max(from_timestamp) over (
                partition by node_key order by moment, place rows between unbounded preceding and current row
            ) as from_timestamp
        from timeline
    ),

    held as (
        select
            questions.set_key,
            questions.moment,
            questions.place as shared_place,
            windows.merged_id,
            windows.account_id
        from questions
        inner join {{ windows }} as windows
            on questions.node_key = windows.node_key and questions.from_timestamp = windows.from_timestamp
        where questions.set_key is not null and questions.moment <= windows.to_timestamp
    )

    {{ identity_resolution._first_rows('held', ['set_key', 'moment'], ['shared_place'], ['merged_id', 'account_id']) }}
{%- endmacro %}


{#- A row's identity columns, by name, from its set's answer and, where there is one, the timed answer. -#}
{% macro _identity_columns(answer, timed, settings) %}
    {% set resolution -%}
        case
            when {{ timed }}moment is null then {{ answer }}resolution
            when {{ timed }}merged_id is null then 'none'
            else '{{ settings.shared_policy }}'
        end
    {%- endset %}
    {% set either = 'case when ' ~ timed ~ 'moment is null then ' ~ answer ~ '%s else ' ~ timed ~ '%s end' %}
    {% do return({
        'merged_id': either | format('merged_id', 'merged_id'),
        'account_id': either | format('account_id', 'account_id'),
        'is_identified': 'case when ' ~ timed ~ 'moment is null then ' ~ answer ~ "resolution in ('direct', 'stitched') else "
            ~ timed ~ 'merged_id is not null end',
        'is_shared_device': answer ~ 'is_shared_device',
        'resolution': resolution,
    }) %}
{% endmacro %}
