{#- A lower-case column name, safe even if it is a reserved word, that users can select without quotes. -#}
{% macro _output_name(name) %}
    {% do return(adapter.dispatch('_output_name', 'identity_resolution')(name)) %}
{% endmacro %}


{% macro default___output_name(name) -%}
    {{ adapter.quote(name) }}
{%- endmacro %}


{% macro snowflake___output_name(name) -%}
    {{ adapter.quote(name | upper) }}
{%- endmacro %}
