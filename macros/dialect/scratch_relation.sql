{#- A table of ours beside another. -#}
{% macro _sibling(relation, suffix) %}
    {% do return(relation.incorporate(path={'identifier': relation.identifier ~ '__' ~ suffix}, type='table')) %}
{% endmacro %}


{#- Where a working table is kept while `relation` is written. -#}
{% macro _scratch_relation(relation, name) %}
    {% do return(adapter.dispatch('_scratch_relation', 'identity_resolution')(relation, name)) %}
{% endmacro %}


{% macro default___scratch_relation(relation, name) %}
    {% do return(identity_resolution._sibling(relation, 'scratch_' ~ name)) %}
{% endmacro %}


{% macro duckdb___scratch_relation(relation, name) %}
    {% do return(identity_resolution.default___scratch_relation(relation, name).include(database=false, schema=false)) %}
{% endmacro %}


{% macro _drop_tables(relations) %}
    {% do adapter.dispatch('_drop_tables', 'identity_resolution')(relations) if relations %}
{% endmacro %}


{#- Last first, so that what a killed run leaves is always the first rounds. -#}
{% macro default___drop_tables(relations) %}
    {% for relation in relations | reverse %}
        {% call statement() %}drop table if exists {{ relation }}{% endcall %}
    {% endfor %}
{% endmacro %}


{% macro duckdb___drop_tables(relations) %}
    {% call statement() %}{% for relation in relations %}drop table if exists {{ relation }};{% endfor %}{% endcall %}
{% endmacro %}


{#- dbt reports a model's statement `main` and writes it to target/run. An operation cannot have one. -#}
{% macro _main() %}
    {% do return('main' if model.resource_type == 'model' else none) %}
{% endmacro %}
