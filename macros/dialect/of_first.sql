{#- An aggregate: the text of the row with the lowest rank, which is from 100 to 999. Rows of no rank do not count. -#}
{% macro _of_first(rank, text) %}
    {% do return(adapter.dispatch('_of_first', 'identity_resolution')(rank, text)) %}
{% endmacro %}


{% macro default___of_first(rank, text) -%}
    nullif(substring(min(cast({{ rank }} as {{ dbt.type_string() }}) || coalesce({{ text }}, '')), 4), '')
{%- endmacro %}


{% macro duckdb___of_first(rank, text) -%}
    arg_min_null({{ text }}, {{ rank }})
{%- endmacro %}
