{#-
    Replaces a table with a query's rows. check(staged), if given, may raise; then, as on any failure, the old table
    stays. `role` is that of the model, or `ids` for a large table of ids.
-#}
{% macro _replace_table(relation, sql, check=none, role='work') %}
    {% do adapter.dispatch('_replace_table', 'identity_resolution')(relation, sql, check, role) %}
    {#- Without dbt_created, a later look-up on Snowflake would take the lower-case name for another table's. -#}
    {% do adapter.cache_added(relation.incorporate(dbt_created=true)) %}
{% endmacro %}


{#- The next run takes a `staged` table for a missing one. A first table may be left unchecked or half written, so it has another name. -#}
{% macro _staging_name(relation) %}
    {% do return('staged' if load_cached_relation(relation) else 'first') %}
{% endmacro %}


{% macro default___replace_table(relation, sql, check, role) %}
    {% set staged = identity_resolution._sibling(relation, 'scratch_' ~ identity_resolution._staging_name(relation)) %}
    {% call statement(identity_resolution._main()) %}{{ get_create_table_as_sql(false, staged, sql) }}{% endcall %}
    {% do check(staged) if check %}
    {% do identity_resolution._swap(staged, relation) %}
{% endmacro %}


{% macro duckdb___replace_table(relation, sql, check, role) %}
    {% set existing = load_cached_relation(relation) %}
    {% if adapter.is_ducklake(relation) or (existing and not existing.is_table) %}
        {% do identity_resolution.default___replace_table(relation, sql, check, role) %}
    {% elif check or role in ['days', 'ids'] %}
        {% do identity_resolution._replace_with_plain_ids(relation, sql, check, role) %}
    {% else %}
        {% call statement(identity_resolution._main()) %}create or replace table {{ relation }} as {{ sql }}{% endcall %}
    {% endif %}
{% endmacro %}


{#-
    Ids and hashes hardly compress, and trying takes DuckDB longer than writing them, and slows each later read. Nor
    does it pay for flags, or for the numbers and times of a table that each run writes anew.
-#}
{% macro _replace_with_plain_ids(relation, sql, check, role) %}
    {% set staged = identity_resolution._sibling(relation, 'scratch_' ~ identity_resolution._staging_name(relation)) %}
    {% set columns = [] %}
    {% for column in run_query('describe ' ~ sql) %}
        {% set is_plain = modules.re.search('(?<!respelled)(_key|_check|_id|alias)$', column[0])
            or column[1] in ['BOOLEAN'] + (['BIGINT', 'INTEGER', 'TIMESTAMP'] if role != 'days' else []) %}
        {% do columns.append(adapter.quote(column[0]) ~ ' ' ~ column[1] ~ (' using compression uncompressed' if is_plain else '')) %}
    {% endfor %}
    {% call statement(identity_resolution._main()) %}create table {{ staged }} ({{ columns | join(', ') }}); insert into {{ staged }} ({{ sql }}){% endcall %}
    {% do check(staged) if check %}
    {% call statement() %}drop table if exists {{ relation }}; alter table {{ staged }} rename to {{ relation.include(database=false, schema=false) }}{% endcall %}
{% endmacro %}


{% macro _swap(staged, relation) %}
    {% do identity_resolution._retire(load_cached_relation(relation)) %}
    {% do adapter.rename_relation(staged, relation) %}
{% endmacro %}


{#- A drop would take the views on the table along, so one that has any is refilled. A crash empties an unlogged table. -#}
{% macro postgres___replace_table(relation, sql, check, role) %}
    {% set staged = identity_resolution._sibling(relation, 'scratch_' ~ identity_resolution._staging_name(relation)) %}
    {% call statement(identity_resolution._main()) %}
        create {{ 'unlogged' if config.get('unlogged') and role == 'work' }} table {{ staged }} as {{ sql }}
    {% endcall %}
    {% do identity_resolution._analyze(staged) %}
    {% do check(staged) if check %}
    {% set existing = load_cached_relation(relation) %}
    {% if existing and existing.is_table and identity_resolution._postgres_must_stay(relation, staged) %}
        {% do identity_resolution._as_one_change(['truncate ' ~ relation, 'insert into %s select * from %s' | format(relation, staged), 'drop table ' ~ staged]) %}
        {% do identity_resolution._analyze(relation) %}
    {% else %}
        {% do identity_resolution._swap(staged, relation) %}
        {% if role == 'days' %}
            {% set in_order = get_columns_in_query('select * from ' ~ relation) | select('in', ['load_day', 'event_date']) %}
            {% call statement() %}create index on {{ relation }} using brin ({{ in_order | join(', ') }}) with (pages_per_range = 16){% endcall %}
        {% endif %}
    {% endif %}
{% endmacro %}


{% macro _postgres_must_stay(relation, staged) %}
    {% set columns = '(select array_agg((attname, atttypid, atttypmod)::text order by attnum) from pg_attribute where attnum > 0 and attrelid = %s::regclass)' %}
    {% set name = identity_resolution._literal(relation | string) %}
    {% set query %}
        select count(*) from pg_depend
        where
            refobjid = {{ name }}::regclass and classid = 'pg_rewrite'::regclass
            and {{ columns | format(name) }} = {{ columns | format(identity_resolution._literal(staged | string)) }}
    {% endset %}
    {% do return(run_query(query)[0][0] > 0) %}
{% endmacro %}


{#- BigQuery cannot replace a table with one that is partitioned or clustered otherwise. -#}
{% macro bigquery___replace_table(relation, sql, check, role) %}
    {% for name in ['hours_to_expiration', 'partition_expiration_days', 'require_partition_filter'] if role in ['days', 'memory'] and config.get(name) %}
        {% do identity_resolution._bad_setting(
            'the ' ~ name ~ ' of ' ~ model.name, config.get(name),
            'The table must stay whole, and is read whole. In dbt_project.yml, add models: {identity_resolution: {+' ~ name ~ ': null}}.'
        ) %}
    {% endfor %}
    {% set partition = adapter.parse_partition_by(config.get('partition_by')) %}
    {% set fits = adapter.is_replaceable(load_cached_relation(relation), partition, config.get('cluster_by')) %}
    {% do identity_resolution._create_or_replace(relation, sql, check, fits) %}
{% endmacro %}


{#- dbt's tables are transient, and so have no fail-safe. Those that no source can rebuild need one. -#}
{% macro snowflake___replace_table(relation, sql, check, role) %}
    {% do identity_resolution._create_or_replace(relation, sql, check, true, is_permanent=role in ['days', 'memory']) %}
{% endmacro %}


{#- Plain files have no atomic swap: the table is missing for the moment between the drop and the rename. -#}
{% macro spark___replace_table(relation, sql, check, role) %}
    {% if identity_resolution._spark_has_transactions() %}
        {% set existing = adapter.dispatch('_with_file_format', 'identity_resolution')(relation) %}
        {% do identity_resolution._create_or_replace(relation, sql, check, not existing or existing.is_delta or existing.is_iceberg) %}
    {% elif config.get('location_root') %}
        {% do identity_resolution._bad_setting(
            'location_root', config.get('location_root'),
            'A table of plain files at a fixed path cannot be replaced safely. For the models of identity_resolution, set +file_format: delta or +location_root: null.'
        ) %}
    {% else %}
        {% set staged = identity_resolution._scratch_relation(relation, identity_resolution._staging_name(relation)) %}
        {% call statement(identity_resolution._main()) %}create table {{ staged }} using {{ identity_resolution._spark_format() }} as {{ sql }}{% endcall %}
        {% do check(staged) if check %}
        {% do identity_resolution._swap(staged, relation) %}
    {% endif %}
{% endmacro %}


{% macro default___with_file_format(relation) %}
    {% do return(load_cached_relation(relation)) %}
{% endmacro %}


{#- In hive_metastore, a schema's listing does not say which tables are Delta's. -#}
{% macro databricks___with_file_format(relation) %}
    {% do return(adapter.get_relation(relation.database, relation.schema, relation.identifier, needs_information=true)) %}
{% endmacro %}


{% macro _spark_has_transactions() %}
    {% do return(identity_resolution._spark_format() in ['delta', 'iceberg']) %}
{% endmacro %}


{#- Where the adapter's own statement replaces a table in one step. The rows are staged first only if they must
    be checked, or if the old relation does not `fit` and has to be dropped. -#}
{% macro _create_or_replace(relation, sql, check, fits, is_permanent=false) %}
    {% set existing = load_cached_relation(relation) %}
    {% set must_drop = existing and not (existing.is_table and fits) %}
    {% set staged = identity_resolution._scratch_relation(relation, 'staged') if check or must_drop %}
    {% if staged %}
        {% do identity_resolution._create_scratch(staged, sql) %}
        {% do check(staged) if check %}
        {% do adapter.drop_relation(existing) if must_drop %}
    {% endif %}
    {% set create = create_table_as(false, relation, 'select * from ' ~ staged if staged else sql) %}
    {% call statement(identity_resolution._main()) %}{{ create | replace('replace transient table', 'replace table', 1) if is_permanent else create }}{% endcall %}
    {% do identity_resolution._drop_tables([staged]) if staged %}
{% endmacro %}
