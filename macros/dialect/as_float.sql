{#- A number as an 8-byte float. dbt.type_float() has four on DuckDB. -#}
{% macro _as_float(number) %}
    {% do return(adapter.dispatch('_as_float', 'identity_resolution')(number)) %}
{% endmacro %}


{% macro default___as_float(number) -%}
    cast({{ number }} as double precision)
{%- endmacro %}


{% macro bigquery___as_float(number) -%}
    cast({{ number }} as float64)
{%- endmacro %}


{% macro spark___as_float(number) -%}
    cast({{ number }} as double)
{%- endmacro %}
