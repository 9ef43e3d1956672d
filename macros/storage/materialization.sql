{#-
    Builds a table, and leaves the old one whole on any failure. A model asks for more in its `meta`:

    identity_rounds_over     the model whose links the rounds start from
    identity_update          which _update_ macro brings it up to date (macros/storage/updates.sql)
    identity_follows         the model whose list of changed aliases narrows that update (macros/storage/changed_aliases.sql)
    identity_listed_by       the column to look for in that list
    identity_rebuilt_by      {model: columns} of small tables, any change to which makes it start anew
    identity_keeps_history   it is only ever brought up to date, even by --full-refresh (macros/storage/history.sql)
    identity_unique          a hashed key, checked for collisions
    identity_has_shards      its SQL uses _shards

    Loops and writes live here because a model's body also runs under `dbt compile` and sqlfluff.
-#}
{% materialization identity, default %}
    {% set relation = this.incorporate(type='table') %}
    {% set meta = config.get('meta') or {} %}
    {% set made = [] %}

    {% do identity_resolution._recover_history(relation) if meta.identity_keeps_history %}
    {% do identity_resolution._drop_leftovers(relation) %}
    {% set existing = load_cached_relation(relation) %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% do identity_resolution._prepare_session() %}

    {% if flags.EMPTY and (existing or not meta.identity_rounds_over) %}
        {% do identity_resolution._dry_run(relation, existing, sql, meta) %}
    {% elif meta.identity_update %}
        {% do identity_resolution._store(relation, sql, meta, made) %}
    {% elif meta.identity_keeps_history %}
        {% do identity_resolution._keep_history(relation, sql, made) %}
    {% elif meta.identity_rounds_over %}
        {% set query = identity_resolution._run_rounds(identity_resolution._ref(meta.identity_rounds_over), sql, made) %}
        {% do identity_resolution._replace_table(relation, query) %}
    {% else %}
        {% do identity_resolution._replace_table(relation, sql) %}
    {% endif %}
    {% do identity_resolution._drop_tables(made) %}

    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do apply_grants(relation, config.get('grants'), should_revoke=should_revoke(existing, full_refresh_mode=not meta.identity_update)) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{#- --empty checks the SQL. It empties no table, unless the table's columns no longer fit the settings. -#}
{% macro _dry_run(relation, existing, sql, meta) %}
    {% set no_rows = 'select * from (\n' ~ sql ~ '\n) as dry_run where false limit 0' %}
    {% set is_kept = existing and (
        meta.identity_rounds_over or meta.identity_keeps_history
        or get_columns_in_query(sql) | map('lower') | list == identity_resolution._table_columns(existing) | map('lower') | list
    ) %}
    {% if is_kept %}
        {% call noop_statement('main', 'kept') %}{{ no_rows }}{% endcall %}
    {% else %}
        {% do drop_relation_if_exists(load_cached_relation(identity_resolution._sibling(relation, 'state'))) %}
        {% do identity_resolution._replace_table(relation, no_rows) %}
    {% endif %}
{% endmacro %}


{% macro _check_keys_unique(relation) %}
    {% set key = (config.get('meta') or {}).get('identity_unique') %}
    {% if key and run_query('select count(*) - count(distinct ' ~ key ~ ') from ' ~ relation)[0][0] > 0 %}
        {% do identity_resolution._bad_setting(
            'identity_key_salt', identity_resolution._setting('key_salt'),
            'With it, two different values share a 64-bit key in ' ~ this.identifier ~ '. Set it to another number; no merged_id depends on it.'
        ) %}
    {% endif %}
{% endmacro %}
