{#- Whether one name, such as events_*, can read many tables. GA4's export is read that way. -#}
{% macro _has_wildcard_tables() %}
    {% do return(adapter.dispatch('_has_wildcard_tables', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___has_wildcard_tables() %}
    {% do return(false) %}
{% endmacro %}


{% macro bigquery___has_wildcard_tables() %}
    {% do return(true) %}
{% endmacro %}
