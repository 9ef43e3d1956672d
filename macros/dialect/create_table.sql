{#- The statement that makes a model's table from a query. -#}
{% macro _create_table(relation, sql) %}
    {% do return(adapter.dispatch('_create_table', 'identity_resolution')(relation, sql)) %}
{% endmacro %}


{% macro default___create_table(relation, sql) -%}
    {{ get_create_table_as_sql(false, relation, sql) }}
{%- endmacro %}


{#- Ids and hashes hardly compress, and trying takes twice as long as writing them. Only the events are worth it. -#}
{% macro duckdb___create_table(relation, sql) -%}
    {%- if (config.get('meta') or {}).identity_update == 'events' or adapter.is_ducklake(relation) -%}
        {{ get_create_table_as_sql(false, relation, sql) }}
    {%- else -%}
        create table {{ relation }} (
            {%- for column in run_query('describe ' ~ sql) %}
            {{ adapter.quote(column[0]) }} {{ column[1] }}{{ ' using compression uncompressed' if column[1] != 'BOOLEAN' }}{{ ',' if not loop.last }}
            {%- endfor %}
        );
        insert into {{ relation }} (
            {{ sql }}
        )
    {%- endif -%}
{%- endmacro %}
