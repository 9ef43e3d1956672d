{#- The columns of int_identity__day_counts, as aggregates over the rows of each of its CTEs for one day and source. -#}
{% macro _count_parts() %}
    {% set events = 'case when coalesce(device_alias_id, merged_id) is not null then total_events end' %}
    {% do return({
        'by_visitor': {
            'total_events': 'sum(total_events)',
            'identified_events': 'sum(identified_events)',
            'direct_events': 'sum(direct_events)',
            'rejected_events': 'sum(rejected_events)',
            'shared_device_events': 'sum(shared_device_events)',
            'device_events': 'sum(case when device_alias_id is not null then total_events end)',
            'visitors': 'count(' ~ events ~ ')',
            'direct_visitors': 'count(case when direct_events > 0 then 1 end)',
            'visitor_events': 'sum(' ~ events ~ ')',
            'visitor_events_squared': 'sum(total_events * ' ~ events ~ ')',
            'busiest_visitor_events': 'max(' ~ events ~ ')',
        },
        'by_person': {
            'unique_users': 'count(*)',
            'identified_users': 'count(case when is_identified then 1 end)',
            'device_users': 'count(case when devices > 0 then 1 end)',
            'identified_device_users': 'count(case when is_identified and devices > 0 then 1 end)',
            'identified_devices': 'sum(case when is_identified then devices end)',
            'many_device_users': 'count(case when is_identified and devices > 2 then 1 end)',
            'largest_person_devices': 'max(devices)',
        },
        'by_device': {
            'unique_devices': 'count(*)',
            'explained_users': 'sum(people)',
            'direct_devices': 'count(case when direct_people > 0 then 1 end)',
            'switched_devices': 'count(case when direct_people > 1 then 1 end)',
        },
        'by_session_id': {
            'unique_sessions': 'sum(devices)',
            'session_ids': 'count(*)',
            'shared_session_ids': 'count(case when devices > 1 then 1 end)',
        },
    }) %}
{% endmacro %}


{#- The days that a run counts again, by constants. The alarms' weeks are counted back from the newest day that has events. -#}
{% macro _is_day_to_count(since, settings) -%}
    {%- set tallies = identity_resolution._changes('int_identity__tallies', since) -%}
    {%- if since -%}
        {%- set newest = run_query('select max(event_date) as newest from ' ~ this ~ ' where event_date <= ' ~ settings.as_of)[0][0] -%}
        {%- set first = newest - modules.datetime.timedelta(days=settings.checked_days) if newest else identity_resolution._no_day() -%}
        {%- set changed = identity_resolution._days_of(
            "select 'all' as source_name, event_date as load_day from " ~ tallies ~ ' as tallies where event_date < ' ~ identity_resolution._date(first)
        ).get('all', []) -%}
        event_date >= {{ identity_resolution._date((changed + [first])[0]) }}
        {%- if changed %} and (event_date >= {{ identity_resolution._date(first) }} or {{ identity_resolution._is_within('event_date', changed) }}){% endif -%}
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
