{#- The columns of int_identity__counted_days, as aggregates over the rows of each of its CTEs for one day and source. -#}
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


{#-
    Begins int_identity__counted_days. Gives `versions`, a query for a number that changes with each date's stored values, and
    `is_due`, the dates to count: those whose version has changed, and the alarms' weeks, back from the newest day that has events.
-#}
{% macro _due_dates(day_values, settings) %}
    {% set fingerprint = identity_resolution._fingerprint([identity_resolution._override_checksum(['link', 'unlink'], settings)]) %}
    {% set is_shown = 'event_date ' ~ ('>= ' ~ identity_resolution._days_ago(settings.health_days, settings) if settings.health_days else 'is not null') %}
    {% set versions %}
        select
            event_date,
            {{ identity_resolution._hash([fingerprint, 'count(*)', identity_resolution._epoch_microseconds('max(listed_at)'), 'max(fingerprint)']) }} as version
        from {{ day_values }}
        where {{ is_shown }}
        group by event_date
    {% endset %}
    {% if not identity_resolution._has_own_table() or should_full_refresh() or identity_resolution._is_trial() %}
        {% do return({'is_due': is_shown, 'versions': versions}) %}
    {% endif %}

    {% set query %}
        with compared as (
            select
                coalesce(versions.event_date, counted.event_date) as event_date,
                coalesce(versions.version = counted.version, false) as is_same
            from ({{ versions }}) as versions
            full join (select distinct event_date, version from {{ this }}) as counted on versions.event_date = counted.event_date
        )

        select event_date from compared
        cross join (select max(event_date) as newest from {{ this }} where event_date <= {{ settings.as_of }}) as last_run
        where not is_same or event_date >= coalesce({{ identity_resolution._add_days('newest', -settings.checked_days) }}, event_date)
        order by 1
    {% endset %}
    {% set dates = [] %}
    {% for row in run_query(query) %}
        {% do dates.append(identity_resolution._plain_date(row[0])) %}
    {% endfor %}
    {% set is_due = identity_resolution._is_within('event_date', dates) %}
    {% do identity_resolution._plan(replaced=is_due, keys=['event_date']) %}
    {% do return({'is_due': is_due ~ ' and ' ~ is_shown, 'versions': versions ~ ' having ' ~ is_due}) %}
{% endmacro %}
