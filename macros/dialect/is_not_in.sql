{#- Whether a value is absent from a column. Neither is null. -#}
{% macro _is_not_in(value, relation, column) %}
    {% do return(adapter.dispatch('_is_not_in', 'identity_resolution')(value, relation, column)) %}
{% endmacro %}


{% macro default___is_not_in(value, relation, column) -%}
    not exists (select 1 from {{ relation }} as listed where listed.{{ column }} = {{ value }})
{%- endmacro %}


{#- `not exists` would first copy and group the whole outer side. -#}
{% macro duckdb___is_not_in(value, relation, column) -%}
    {{ value }} not in (select listed.{{ column }} from {{ relation }} as listed)
{%- endmacro %}
