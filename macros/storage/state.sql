{#-
    A stored table has a `__state` table beside it: its format, a fingerprint of all that its rows depend on,
    and a cutoff for each source with loaded_at. Rows loaded before the cutoff are settled, and never read again.
    The state is dropped before a write and put back after, so a table that a dead run touched is rebuilt.
-#}

{% macro _format_version() %}
    {% do return(1) %}
{% endmacro %}


{#- The model's SQL holds the settings. The probe shows a warehouse upgrade that changed its hash function. -#}
{% macro _fingerprint(sql, sources, meta, settings) %}
    {% set parts = [sql | replace(identity_resolution._run_time(), '')] %}
    {% for source in sources %}
        {% do parts.append([source.overlap_minutes, identity_resolution._upstream_checksums(source)]) %}
        {% for column in source.table_columns.values() if adapter.quote(column.name) in sql %}
            {% do parts.append(column.data_type) %}
        {% endfor %}
    {% endfor %}
    {% set query %}
        select {{ identity_resolution._hash(["'a probe of some length'", 1]) }} as probe
        {%- if meta.identity_cleans_values and settings.has_lists %},
            count(*) as entries,
            sum(mod({{ identity_resolution._hash(['action', 'entry']) }}, 1099511627776)) as checksum
        from {{ identity_resolution._ref('int_identity__listed_values') }}
        {%- endif %}
    {% endset %}
    {% do return(local_md5((parts + run_query(query)[0] | list) | join('|'))) %}
{% endmacro %}


{#- An edit to a staging model changes rows that were settled. -#}
{% macro _upstream_checksums(source) %}
    {% set ids = ['model.' ~ source.model | join('.'), 'seed.' ~ source.model | join('.')] if source.model else [] %}
    {% set checksums = [] %}
    {% for id in identity_resolution._with_ancestors(ids) if id in graph.nodes %}
        {% do checksums.append(graph.nodes[id].checksum.checksum) %}
    {% endfor %}
    {% do return(checksums | sort) %}
{% endmacro %}


{#- {source name: cutoff} if the table can be brought up to date, else none. -#}
{% macro _read_cutoffs(relation, fingerprint) %}
    {% set state = load_cached_relation(identity_resolution._sibling(relation, 'state')) %}
    {% set existing = load_cached_relation(relation) %}
    {% if not state or not existing or not existing.is_table or should_full_refresh() %}
        {% do return(none) %}
    {% endif %}
    {% set rows = run_query('select format_version, fingerprint, source_name, cutoff from ' ~ state) %}
    {% set cutoffs = {} %}
    {% for format_version, stored_fingerprint, source_name, cutoff in rows %}
        {% if format_version > identity_resolution._format_version() %}
            {% do identity_resolution._fail(
                relation.identifier ~ ' is stored in format ' ~ format_version ~ ', by a later release. Upgrade the package, or run with --full-refresh.'
            ) %}
        {% elif format_version < identity_resolution._format_version() or stored_fingerprint != fingerprint %}
            {% do return(none) %}
        {% elif cutoff %}
            {% do cutoffs.update({source_name: cutoff.replace(tzinfo=none)}) %}
        {% endif %}
    {% endfor %}
    {% do return(cutoffs if rows | length else none) %}
{% endmacro %}


{#- `rows` are those just written. A cutoff never moves back, or settled rows would be counted twice. -#}
{% macro _write_state(relation, rows, fingerprint, sources, cutoffs) %}
    {% set stamp = identity_resolution._format_version() ~ " as format_version, '" ~ fingerprint ~ "' as fingerprint" %}
    {% set query %}
        {%- for source in sources %}
        {%- set name = identity_resolution._literal(source.name) %}
        {%- set old = identity_resolution._timestamp(cutoffs.get(source.name)) %}
        select
            {{ stamp }},
            {{ name }} as source_name,
            case when cutoff is null or cutoff < {{ old }} then {{ old }} else cutoff end as cutoff
        from (
            select {{ identity_resolution._next_cutoff('_loaded_at', source) }} as cutoff from {{ rows }} where source_name = {{ name }}
        ) as newest
        {{ 'union all' if not loop.last }}
        {%- else %}
        select {{ stamp }}, {{ identity_resolution._null_text() }} as source_name, {{ identity_resolution._timestamp(none) }} as cutoff
        {%- endfor %}
    {% endset %}
    {% call statement() %}create table {{ identity_resolution._sibling(relation, 'state') }} as {{ query }}{% endcall %}
{% endmacro %}


{% macro _run_time() -%}
    {{ identity_resolution._timestamp(run_started_at.strftime('%Y-%m-%d %H:%M:%S.%f')) }}
{%- endmacro %}


{#- An aggregate. One row stamped in the future must not move the cutoff past rows that are still to come. -#}
{% macro _next_cutoff(loaded_at, source) -%}
    {{ identity_resolution._add_minutes(
        'max(case when ' ~ loaded_at ~ ' <= ' ~ identity_resolution._run_time() ~ ' then ' ~ loaded_at ~ ' end)', -source.overlap_minutes
    ) }}
{%- endmacro %}
