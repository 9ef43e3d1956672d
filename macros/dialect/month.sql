{#- A value that is the same for all UTC times in one calendar month. -#}
{% macro _month(time) %}
    {% do return(adapter.dispatch('_month', 'identity_resolution')(time)) %}
{% endmacro %}


{% macro default___month(time) -%}
    date_trunc('month', {{ time }})
{%- endmacro %}


{% macro bigquery___month(time) -%}
    date_trunc(date({{ time }}, 'UTC'), month)
{%- endmacro %}


{% macro spark___month(time) -%}
    trunc(cast({{ time }} as date), 'month')
{%- endmacro %}
