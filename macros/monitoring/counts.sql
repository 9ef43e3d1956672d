{#- The columns of int_identity__counted_days, as aggregates over the rows of each of its CTEs for one day and source. -#}
{% macro _count_parts() %}
    {% set events = 'case when coalesce(device_alias_id, merged_id) is not null then events end' %}
    {% do return({
        'scoped': {
            'total_events': 'sum(events)',
            'identified_events': 'sum(case when is_identified then events end)',
            'direct_events': 'sum(case when has_direct_alias then events end)',
            'rejected_events': 'sum(case when has_rejected_value then events end)',
            'shared_device_events': 'sum(case when is_shared_device then events end)',
            'device_events': 'sum(case when device_alias_id is not null then events end)',
        },
        'by_visitor': {
            'visitors': 'count(' ~ events ~ ')',
            'direct_visitors': 'count(case when has_direct_alias then 1 end)',
            'visitor_events': 'sum(' ~ events ~ ')',
            'visitor_events_squared': 'sum(events * ' ~ events ~ ')',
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


{#-
    The dates that int_identity__counted_days counts again, as a condition: the alarms' weeks, back from the newest day that
    has events, and each date that has or had rows on one of the load `days`.
-#}
{% macro _is_date_to_count(days, day_values, settings) %}
    {% set of_events = {} %}
    {% for source in settings.event_sources if source.name in days %}
        {% do of_events.update({source.name: days[source.name]}) %}
    {% endfor %}
    {% set query %}
        select event_date from {{ day_values }}
        where event_date is not null and {{ identity_resolution._is_load_day_in(of_events) }}
        union distinct
        select event_date from {{ this }}
        cross join (select max(counted.event_date) as newest from {{ this }} as counted where counted.event_date <= {{ settings.as_of }}) as last_run
        where
            event_date >= coalesce({{ identity_resolution._add_days('newest', -settings.checked_days) }}, event_date)
            {%- if settings.health_days %}
            or event_date < {{ identity_resolution._days_ago(settings.health_days, settings) }}
            {%- endif %}
            {%- for first, last in identity_resolution._day_ranges(of_events.values() | sum(start=[]) | unique | sort) %}
            or (first_load_day <= {{ identity_resolution._date(last) }} and last_load_day >= {{ identity_resolution._date(first) }})
            {%- endfor %}
    {% endset %}
    {% do return(identity_resolution._is_within('event_date', identity_resolution._dates_of(query))) %}
{% endmacro %}
