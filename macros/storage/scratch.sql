{#- A table of ours beside a model's. -#}
{% macro _sibling(relation, suffix) %}
    {% do return(api.Relation.create(
        database=relation.database, schema=relation.schema, identifier=relation.identifier ~ '__' ~ suffix,
        type='table', quote_policy=relation.quote_policy.to_dict(),
    )) %}
{% endmacro %}


{#- Makes a working table, and adds it to `made` for the materialization to drop. -#}
{% macro _scratch(made, name, sql) %}
    {% do made.append(identity_resolution._scratch_relation(name)) %}
    {% do identity_resolution._create_scratch(made[-1], sql) %}
    {% do return(made[-1]) %}
{% endmacro %}


{#- Last first, so that what a killed run leaves is always the first rounds. -#}
{% macro _drop_tables(relations) %}
    {% for relation in relations | reverse %}
        {% call statement() %}drop table if exists {{ relation }}{% endcall %}
    {% endfor %}
{% endmacro %}


{#- Where there are no transactions, a run that died leaves its working tables behind. -#}
{% macro _drop_leftovers(relation) %}
    {% set meta = config.get('meta') or {} %}
    {% set found = [] %}
    {% for name in ['staged'] + (['erased', 'stale', 'kept', 'changes'] if meta.identity_update or meta.identity_keeps_history else []) %}
        {% do found.append(load_cached_relation(identity_resolution._sibling(relation, 'scratch_' ~ name))) %}
    {% endfor %}
    {% for round in range(1, identity_resolution._most_rounds() + 1) if meta.identity_rounds_over and (round == 1 or found[-1]) %}
        {% for name in ['hooks_', 'walk_', 'links_'] %}
            {% do found.append(load_cached_relation(identity_resolution._sibling(relation, 'scratch_' ~ name ~ round))) %}
        {% endfor %}
    {% endfor %}
    {% for leftover in found | select | list | reverse %}
        {% do adapter.drop_relation(leftover) %}
    {% endfor %}
{% endmacro %}
