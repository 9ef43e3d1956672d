{#- Model configs that split a table by the day of a column and order it by its keys, where that saves money. -#}
{% macro _layout(keys, date=none, time=none) %}
    {% do return(adapter.dispatch('_layout', 'identity_resolution')(keys, date, time)) %}
{% endmacro %}


{% macro default___layout(keys, date, time) %}
    {% do return({}) %}
{% endmacro %}


{% macro bigquery___layout(keys, date, time) %}
    {% set layout = {'cluster_by': keys} %}
    {% if date or time %}
        {% do layout.update({'partition_by': {'field': date or time, 'data_type': 'date' if date else 'timestamp'}}) %}
    {% endif %}
    {% do return(layout) %}
{% endmacro %}
