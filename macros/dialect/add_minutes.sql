{#- A UTC time moved by a whole number of minutes. -#}
{% macro _add_minutes(time, minutes) %}
    {% do return(adapter.dispatch('_add_minutes', 'identity_resolution')(time, minutes)) %}
{% endmacro %}


{% macro default___add_minutes(time, minutes) -%}
    ({{ time }} + interval '{{ minutes }} minutes')
{%- endmacro %}


{% macro bigquery___add_minutes(time, minutes) -%}
    timestamp_add({{ time }}, interval {{ minutes }} minute)
{%- endmacro %}
