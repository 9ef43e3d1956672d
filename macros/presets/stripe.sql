{#- Fivetran's `customer` table. Its rows are edited in place, so it has no loaded_at. -#}
{% macro _stripe_preset(entry, table, settings) %}
    {% do return(identity_resolution._overridden({
        'identifiers': {'stripe_customer_id': 'id', 'email': 'email'},
        'timestamp': identity_resolution._optional_time(['created'], table),
        'skip': identity_resolution._any_flag({'is_deleted': true, 'livemode': false}, table),
    }, entry, table, settings)) %}
{% endmacro %}
