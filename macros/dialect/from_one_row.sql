{#- Ends a select of constants that a large union includes. -#}
{% macro _from_one_row() %}
    {% do return(adapter.dispatch('_from_one_row', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___from_one_row() %}{% endmacro %}


{#- One branch with no `from` would make the whole union be written on one thread. -#}
{% macro duckdb___from_one_row() %}from (values (1)) as one_row{% endmacro %}
