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

    {% set is_kept = sources or (
        meta.identity_update == 'people' and settings.sources | selectattr('loaded_at') | list and identity_resolution._edits_rows_cheaply()
    ) %}
    {% set fingerprint = identity_resolution._fingerprint(sql, sources, meta, settings) if is_kept %}
    {% set cutoffs = identity_resolution._read_cutoffs(relation, fingerprint) if is_kept else none %}
    {% set state = load_cached_relation(identity_resolution._sibling(relation, 'state')) %}

    {% if cutoffs is none or (sources and not cutoffs) %}
        {% do drop_relation_if_exists(state) %}
        {% do identity_resolution._replace_table(relation, sql) %}
        {% set written = relation %}
    {% else %}
        {% set narrowed = namespace(sql=sql) %}
        {% for source in sources if source.name in cutoffs %}
            {% set narrowed.sql = narrowed.sql | replace(
                identity_resolution._unread_marker(source), 'and ' ~ identity_resolution._is_unread(source, cutoffs[source.name])
            ) %}
        {% endfor %}
        {% set update = identity_resolution['_update_' ~ meta.identity_update](relation, narrowed.sql, cutoffs, settings, made) %}
        {% set written = update.rows %}
        {% do drop_relation_if_exists(state) %}
        {% do identity_resolution._replace_rows(relation, update.outdated, update.rows) %}
        {% do identity_resolution._check_keys_unique(update.rows) %}
    {% endif %}

    {% if is_kept %}
        {% do identity_resolution._write_state(relation, written, fingerprint, sources, cutoffs or {}) %}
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
