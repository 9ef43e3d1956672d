{#- Whether changing a few rows costs less than writing the table anew. Where storage is in large files, it does not. -#}
{% macro _edits_rows_cheaply() %}
    {% do return(adapter.dispatch('_edits_rows_cheaply', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___edits_rows_cheaply() %}
    {% do return(false) %}
{% endmacro %}


{% macro duckdb___edits_rows_cheaply() %}
    {% do return(true) %}
{% endmacro %}


{% macro postgres___edits_rows_cheaply() %}
    {% do return(true) %}
{% endmacro %}
