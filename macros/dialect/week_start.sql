{#- The Monday of a date's ISO week, as a date. -#}
{% macro _week_start(date) %}
    {% do return(adapter.dispatch('_week_start', 'identity_resolution')(date)) %}
{% endmacro %}


{% macro default___week_start(date) -%}
    cast(date_trunc('week', cast({{ date }} as timestamp)) as date)
{%- endmacro %}
