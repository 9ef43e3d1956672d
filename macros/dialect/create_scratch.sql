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


{#- A temporary table would last for one statement only. -#}
{% macro bigquery___create_scratch(relation, sql) %}
    {% call statement() %}
        create or replace table {{ relation }}
        options (expiration_timestamp = timestamp_add(current_timestamp(), interval 24 hour))
        as {{ sql }}
    {% endcall %}
{% endmacro %}


{% macro snowflake___create_scratch(relation, sql) %}
    {% call statement() %}create or replace temporary table {{ relation }} as {{ sql }}{% endcall %}
{% endmacro %}


{#- "Temporary" would be a view, worked out again at each use. -#}
{% macro spark___create_scratch(relation, sql) %}
    {% call statement() %}create table {{ relation }} using {{ identity_resolution._spark_format() }} as {{ sql }}{% endcall %}
{% endmacro %}


{% macro _spark_format() %}
    {% do return(config.get('file_format') or ('delta' if target.type == 'databricks' else 'parquet')) %}
{% endmacro %}
