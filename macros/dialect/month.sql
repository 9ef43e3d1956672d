{#- A value that is the same for all UTC times in one calendar month. -#}
{% macro _month(time) %}
    {% do return(adapter.dispatch('_month', 'identity_resolution')(time)) %}
{% endmacro %}


{% macro default___month(time) -%}
    date_trunc('month', {{ time }})
{%- endmacro %}
