{#- The tables that last for part of a run. -#}

{#- Makes a scratch table, and adds it to `made` for the materialization to drop. -#}
{% macro _scratch(made, name, sql) %}
    {% do made.append(identity_resolution._scratch_relation(this, name)) %}
    {% do identity_resolution._create_scratch(made[-1], sql) %}
    {% do return(made[-1]) %}
{% endmacro %}


{#- Where there are no transactions, a run that died leaves its scratch tables behind. -#}
{% macro _drop_leftovers(relation) %}
    {% set found = [] %}
    {% for name in ['staged', 'first', 'days', 'erased'] %}
        {% do found.append(load_cached_relation(identity_resolution._sibling(relation, 'scratch_' ~ name))) %}
    {% endfor %}
    {% for round in range(1, identity_resolution._plan().get('most_rounds', 0) + 1) %}
        {% for name in (['hooks_', 'walk_', 'links_'] if round == 1 or found[-1] else []) %}
            {% do found.append(load_cached_relation(identity_resolution._sibling(relation, 'scratch_' ~ name ~ round))) %}
        {% endfor %}
    {% endfor %}
    {% for leftover in found | select | list | reverse %}
        {% do adapter.drop_relation(leftover) %}
    {% endfor %}
{% endmacro %}


{#-
    Drops the work tables that were made from the table about to be written. So those that exist always belong
    together, and a partial selection cannot mix one run's work with another's.
-#}
{% macro _drop_outdated_work() %}
    {% set made_from = identity_resolution._memo('work') %}
    {% if not made_from %}
        {% set found = {} %}
        {% for id in graph.nodes if id.startswith(identity_resolution._node_id('')) and identity_resolution._role(id) == 'work' %}
            {% do found.update({id: identity_resolution._ancestors(id, through=['work'])}) %}
        {% endfor %}
        {% do made_from.update(found) %}
    {% endif %}
    {% set dropped = identity_resolution._memo('dropped') %}
    {% for id, ancestors in made_from.items() if model.unique_id in ancestors %}
        {#- Two threads may get here at once, and only one may drop it. -#}
        {% if dropped.setdefault(id, model.unique_id) == model.unique_id %}
            {% do drop_relation_if_exists(identity_resolution._existing(id)) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _check_work_exists() %}
    {% for id in model.depends_on.nodes if identity_resolution._role(id) == 'work' %}
        {% if not load_relation(ref('identity_resolution', graph.nodes[id].name)) %}
            {% do identity_resolution._needs_earlier_models(graph.nodes[id].name) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro _needs_earlier_models(behind) %}
    {% do identity_resolution._fail(
        behind ~ ' is missing or out of date. Select ' ~ model.name ~ ' with the models before it: --select +' ~ model.name
    ) %}
{% endmacro %}
