{#-
    Writes a model as its role says (roles.sql), and leaves the old relation whole on any failure. dbt's own `table` and
    `view` would drop the users' views on PostgreSQL, and would empty the outputs under --empty.
-#}
{% materialization identity, default %}
    {% set role = identity_resolution._role(model.unique_id) %}
    {% set relation = this.incorporate(type='view' if role == 'view' else 'table') %}
    {% set plan = identity_resolution._plan() %}
    {% set existing = load_cached_relation(relation) %}
    {% set rows = 'select * from (\n' ~ sql ~ '\n) as dry_run where false limit 0' if flags.EMPTY and role != 'view' else sql %}

    {% if existing and identity_resolution._is_trial() and (role == 'memory' or not identity_resolution._is_trial_schema()) %}
        {% call noop_statement('main', 'kept') %}{{ rows }}{% endcall %}
        {{ return({'relations': [existing]}) }}
    {% endif %}

    {% do identity_resolution._check_work_exists() %}
    {% do identity_resolution._drop_leftovers(relation) if role != 'view' %}
    {% do identity_resolution._drop_outdated_work() if not identity_resolution._is_trial() %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {% do identity_resolution._prepare_session(identity_resolution._settings().work_mem) if role != 'view' or pre_hooks %}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do get_assert_columns_equivalent(sql) if config.get('contract').enforced %}

    {% if role == 'view' %}
        {% if existing and not existing.is_view %}
            {#- The table goes only once the query is known to work. -#}
            {% do get_columns_in_query(sql ~ '\n') %}
            {% do adapter.drop_relation(existing) %}
        {% endif %}
        {% do identity_resolution._replace_view(relation, sql) %}
    {% elif plan.replaced %}
        {% do identity_resolution._replace_days(relation, rows, plan) %}
    {% elif plan.loop %}
        {% set made = [] %}
        {% do identity_resolution._replace_table(relation, plan.loop(sql, plan, made)) %}
        {% do identity_resolution._drop_tables(made) %}
    {% else %}
        {% do identity_resolution._replace_table(relation, rows, plan.get('check'), 'ids' if plan.has_many_ids else role) %}
    {% endif %}

    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do apply_grants(relation, config.get('grants'), should_revoke=existing is not none) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
