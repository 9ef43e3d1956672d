{#-
    Builds a stored table, or brings it up to date. The model's SQL is always that of a full build: an
    incremental run narrows it to the unread rows by filling in a marker for each source.
-#}
{% macro _store(relation, sql, meta, made) %}
    {% set settings = identity_resolution._settings() %}
    {% set sources = [] %}
    {% for source in settings.sources if source.loaded_at and identity_resolution._unread_marker(source) in sql %}
        {% do sources.append(identity_resolution._opened(source)) %}
    {% endfor %}

    {% set existing = load_cached_relation(relation) %}
    {% set is_kept = sources or meta.identity_follows %}
    {% set fingerprint = identity_resolution._fingerprint(sql, sources, meta) if is_kept %}
    {% set state = identity_resolution._read_state(relation) if is_kept and existing and existing.is_table and not should_full_refresh() %}
    {% set is_current = state and state.fingerprint == fingerprint %}
    {% set changed = identity_resolution._changed_aliases(identity_resolution._ref(meta.identity_follows), state) if is_current and meta.identity_follows %}
    {% set state_table = load_cached_relation(identity_resolution._sibling(relation, 'state')) %}
    {% do drop_relation_if_exists(load_cached_relation(identity_resolution._sibling(relation, 'changed'))) %}

    {% if is_current and (state.cutoffs if sources else changed) %}
        {% set narrowed = namespace(sql=sql) %}
        {% for source in sources if source.name in state.cutoffs %}
            {% set narrowed.sql = narrowed.sql | replace(
                identity_resolution._unread_marker(source), 'and ' ~ identity_resolution._is_unread(source, state.cutoffs[source.name])
            ) %}
        {% endfor %}
        {% set update = identity_resolution['_update_' ~ meta.identity_update](relation, narrowed.sql, state.cutoffs, changed, made) %}
        {% do drop_relation_if_exists(state_table) %}
        {% do identity_resolution._replace_rows(relation, update.outdated, update.rows) %}
        {% do identity_resolution._check_keys_unique(update.rows) %}
        {% do identity_resolution._write_state(relation, update.seen or update.rows, fingerprint, sources, state.cutoffs, state.run_id if update.changed) %}
    {% else %}
        {% do drop_relation_if_exists(state_table) %}
        {% do identity_resolution._replace_table(relation, sql) %}
        {% do identity_resolution._write_state(relation, relation, fingerprint, sources, {}) if is_kept %}
    {% endif %}
{% endmacro %}


{% macro _unread_marker(source) -%}
    /* identity: unread rows of source {{ source.number }} */
{%- endmacro %}


{% macro _stale_marker() -%}
    /* identity: stored rows whose answer changed */
{%- endmacro %}


{% macro _wanted_marker() -%}
    /* identity: only the wanted rows */
{%- endmacro %}


{% macro _needed_marker() -%}
    /* identity: only the aliases of the wanted sets */
{%- endmacro %}


{#- Whether a row of an opened source is not settled. The bounds on the bare column let the warehouse skip partitions. -#}
{% macro _is_unread(source, cutoff) -%}
    {%- set field = source.fields.loaded_at -%}
    {%- if source.reader.day_tables -%}
        {{ identity_resolution._is_table_since(cutoff) }} and
    {% elif field.column and modules.re.match('(?i)timestamp|date', field.column.dtype) -%}
        ({{ field.sql }} >= '{{ (cutoff - modules.datetime.timedelta(days=1)).date() }}' or {{ field.sql }} is null) and
    {% endif -%}
    coalesce({{ field.utc }} >= {{ identity_resolution._timestamp(cutoff) }}, true)
{%- endmacro %}
