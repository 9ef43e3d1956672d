{#- The atomic `events` table. -#}
{% macro _snowplow_preset(entry, table, settings) %}
    {% do return(identity_resolution._overridden({
        'identifiers': {'user_id': 'user_id', 'anonymous_id': 'domain_userid'},
        'timestamp': 'derived_tstamp',
        'events': true,
        'event_id': 'event_id',
        'session_id': identity_resolution._optional(['domain_sessionid'], table),
        'columns': [{
            'event_name': identity_resolution._optional(['event_name'], table),
            'url': identity_resolution._optional(['page_url'], table),
        }],
        'loaded_at': identity_resolution._optional_time(['load_tstamp'], table),
    }, entry, table, settings)) %}
{% endmacro %}
