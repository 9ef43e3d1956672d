{#- A date moved by a whole number of days. -#}
{% macro _add_days(date, days) %}
    {% do return(adapter.dispatch('_add_days', 'identity_resolution')(date, days)) %}
{% endmacro %}


{% macro default___add_days(date, days) -%}
    ({{ date }} + {{ days }})
{%- endmacro %}


{% macro spark___add_days(date, days) -%}
    date_add({{ date }}, cast({{ days }} as int))
{%- endmacro %}
