{#- Replaces a table with a query's rows. check(staged), if given, may raise; then, as on any failure, the old table stays. -#}
{% macro _replace_table(relation, sql) %}
    {% set check = identity_resolution._check_keys_unique if (config.get('meta') or {}).identity_unique else none %}
    {% do return(adapter.dispatch('_replace_table', 'identity_resolution')(relation, sql, check)) %}
{% endmacro %}


{% macro default___replace_table(relation, sql, check) %}
    {% set staged = identity_resolution._sibling(relation, 'scratch_staged') %}
    {% call statement('main') %}{{ identity_resolution._create_table(staged, sql) }}{% endcall %}
    {% do identity_resolution._analyze(staged) %}
    {% do check(staged) if check %}
    {% do drop_relation_if_exists(load_cached_relation(relation)) %}
    {% do adapter.rename_relation(staged, relation) %}
    {% do create_indexes(relation) %}
{% endmacro %}


{#- BigQuery cannot replace a table with one that is partitioned or clustered otherwise. -#}
{% macro bigquery___replace_table(relation, sql, check) %}
    {% set partition = adapter.parse_partition_by(config.get('partition_by')) %}
    {% set fits = adapter.is_replaceable(load_cached_relation(relation), partition, config.get('cluster_by')) %}
    {% do identity_resolution._create_or_replace(relation, sql, check, fits) %}
{% endmacro %}


{% macro snowflake___replace_table(relation, sql, check) %}
    {% do identity_resolution._create_or_replace(relation, sql, check, true) %}
{% endmacro %}


{#- Plain files have no atomic swap: the table is missing for the moment between the drop and the rename. -#}
{% macro spark___replace_table(relation, sql, check) %}
    {% set existing = load_cached_relation(relation) %}
    {% if identity_resolution._spark_has_transactions() %}
        {% do identity_resolution._create_or_replace(relation, sql, check, not existing or existing.is_delta or existing.is_iceberg) %}
    {% elif config.get('location_root') %}
        {% do identity_resolution._bad_setting(
            'location_root', config.get('location_root'),
            'A table of plain files at a fixed path cannot be replaced safely. For the models of identity_resolution, set +file_format: delta or +location_root: null.'
        ) %}
    {% else %}
        {% set staged = identity_resolution._scratch_relation('staged') %}
        {% call statement('main') %}create table {{ staged }} using {{ identity_resolution._spark_format() }} as {{ sql }}{% endcall %}
        {% do check(staged) if check %}
        {% do drop_relation_if_exists(existing) %}
        {% do adapter.rename_relation(staged, relation) %}
    {% endif %}
{% endmacro %}


{% macro _spark_has_transactions() %}
    {% do return(identity_resolution._spark_format() in ['delta', 'iceberg']) %}
{% endmacro %}


{#- Where the adapter's own statement replaces a table in one step. The rows are staged first only if they must
    be checked, or if the old relation does not `fit` and has to be dropped. -#}
{% macro _create_or_replace(relation, sql, check, fits) %}
    {% set existing = load_cached_relation(relation) %}
    {% set must_drop = existing and not (existing.is_table and fits) %}
    {% set made = [] %}
    {% if check or must_drop %}
        {% do identity_resolution._scratch(made, 'staged', sql) %}
        {% do check(made[0]) if check %}
        {% do adapter.drop_relation(existing) if must_drop %}
    {% endif %}
    {% call statement('main') %}{{ create_table_as(false, relation, 'select * from ' ~ made[0] if made else sql) }}{% endcall %}
    {% do identity_resolution._drop_tables(made) %}
{% endmacro %}
