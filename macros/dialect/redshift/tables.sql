{#- Redshift's branches of the primitives that write tables and shape queries. -#}

{% macro redshift___create_scratch(relation, sql) %}
    {% call statement() %}create table {{ relation }} backup no as {{ sql }}{% endcall %}
{% endmacro %}


{% macro redshift___replace_table(relation, sql, check, role) %}
    {% do identity_resolution.default___replace_table(relation, sql, check, role) %}
{% endmacro %}


{#- A text column is as wide as its first query made it, and widening moves it to the end. -#}
{% macro redshift___replace_rows(relation, staged, condition, keys) %}
    {% set columns = identity_resolution._quoted_columns(staged) | join(', ') %}
    {% do adapter.expand_target_column_types(staged, relation) %}
    {% do identity_resolution._as_one_change([
        'delete from %s where %s' | format(relation, condition), 'insert into %s (%s) select %s from %s' | format(relation, columns, columns, staged),
    ], identity_resolution._main()) %}
{% endmacro %}


{% macro redshift___as_one_change(statements, name) %}
    {% do identity_resolution.default___as_one_change(statements, name) %}
{% endmacro %}


{% macro redshift___retire(relation) %}
    {% do identity_resolution.default___retire(relation) %}
{% endmacro %}


{#- Unbound, so that it outlives the replacing of a table. -#}
{% macro redshift___replace_view(relation, sql) %}
    {% call statement('main') %}create or replace view {{ relation }} as {{ sql }}
    with no schema binding{% endcall %}
{% endmacro %}


{% macro redshift___prepare_session(work_mem) %}{% endmacro %}


{% macro redshift___analyze(relation) %}{% endmacro %}


{% macro redshift___fence() %}{% endmacro %}


{% macro redshift___full_stop(key) %}{% endmacro %}


{% macro redshift___inlined() %}{% endmacro %}


{% macro redshift___first_rows(relation, keys, order, columns) -%}
    {{ identity_resolution.default___first_rows(relation, keys, order, columns) }}
{%- endmacro %}


{% macro redshift___keyed(relation, key) -%}
    {{ identity_resolution.default___keyed(relation, key) }}
{%- endmacro %}


{% macro redshift___null_like(expression, relation) -%}
    {{ identity_resolution.postgres___null_like(expression, relation) }}
{%- endmacro %}


{% macro redshift___sort_key(number, time, texts) -%}
    {{ identity_resolution._text_sort_key(number, 'to_char(' ~ time ~ ", 'YYYYMMDDHH24MISSUS')", texts) }}
{%- endmacro %}


{% macro redshift___walk(hooks, depth) -%}
    {{ identity_resolution.spark___walk(hooks, depth) }}
{%- endmacro %}


{% macro redshift___stored_in_order_of(column) %}{% endmacro %}
