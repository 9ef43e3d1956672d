{#- Every setting and its default. The var is the name with `identity_` in front. -#}
{% macro _defaults() %}
    {% do return({
        'sources': [],
        'identifiers': [],
        'blocked_values': [],
        'allowed_values': [],
        'overrides': none,
        'max_devices_per_alias': 500,
        'max_links_per_alias': 50,
        'crowded_above': 5,
        'public_above': 5,
        'shared_policy': 'time_window',
        'lookback_minutes': 30,
        'overlap_minutes': 360,
        'timezone': 'UTC',
        'key_salt': 0,
    }) %}
{% endmacro %}


{% macro _setting(name) %}
    {% do return(var('identity_' ~ name, identity_resolution._defaults()[name])) %}
{% endmacro %}
