{#- Makes a working table as cheaply as the warehouse allows. -#}
{% macro _create_scratch(relation, sql) %}
    {% do return(adapter.dispatch('_create_scratch', 'identity_resolution')(relation, sql)) %}
{% endmacro %}


{% macro duckdb___create_scratch(relation, sql) %}
    {% call statement() %}create temporary table {{ relation }} as {{ sql }}{% endcall %}
{% endmacro %}


{#- Parallel workers cannot read a temporary table. -#}
{% macro postgres___create_scratch(relation, sql) %}
    {% call statement() %}create unlogged table {{ relation }} as {{ sql }}{% endcall %}
    {% do identity_resolution._analyze(relation) %}
{% endmacro %}
