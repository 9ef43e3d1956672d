{#- Replaces a table with a query's rows. check(staged) may raise; then, as on any failure, the old table stays. -#}
{% macro _replace_table(relation, sql, check) %}
    {% do return(adapter.dispatch('_replace_table', 'identity_resolution')(relation, sql, check)) %}
{% endmacro %}


{% macro default___replace_table(relation, sql, check) %}
    {% set staged = identity_resolution._sibling(relation, 'scratch_staged') %}
    {% call statement('main') %}{{ get_create_table_as_sql(false, staged, sql) }}{% endcall %}
    {% do identity_resolution._analyze(staged) %}
    {% do check(staged) %}
    {% do drop_relation_if_exists(load_cached_relation(relation)) %}
    {% do adapter.rename_relation(staged, relation) %}
    {% do create_indexes(relation) %}
{% endmacro %}
