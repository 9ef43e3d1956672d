{#-
    A stored table has a `__state` table beside it: its format, a fingerprint of all that its rows depend on,
    the run that wrote it, and a cutoff for each source with loaded_at. Rows loaded before the cutoff are settled,
    and never read again.
    The state is dropped before a write and put back after, so a table that a dead run touched is rebuilt.
-#}

{% macro _format_version() %}
    {% do return(1) %}
{% endmacro %}


{#- The model's SQL holds the settings. The probe shows a warehouse upgrade that changed its hash function. -#}
{% macro _fingerprint(sql, sources, meta) %}
    {% set parts = [sql | replace(identity_resolution._run_time(), '')] %}
    {% for source in sources %}
        {% do parts.append([source.overlap_minutes, identity_resolution._upstream_checksums(source)]) %}
        {% for column in source.table_columns.values() if adapter.quote(column.name) in sql %}
            {% do parts.append(column.data_type) %}
        {% endfor %}
    {% endfor %}
    {% set query %}
        select {{ identity_resolution._hash(["'a probe of some length'", 1]) }} as probe
        {%- for name, columns in (meta.identity_rebuilt_by or {}).items() %},
            (select count(*) from {{ identity_resolution._ref(name) }}) as rows_{{ loop.index }},
            (select {{ identity_resolution._checksum(columns) }} from {{ identity_resolution._ref(name) }}) as checksum_{{ loop.index }}
        {%- endfor %}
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


{#- A table's state, with `cutoffs` by source name, or none if it has none in this format. -#}
{% macro _read_state(relation) %}
    {% set table = load_cached_relation(identity_resolution._sibling(relation, 'state')) %}
    {% set state = {'cutoffs': {}} %}
    {% set rows = run_query('select * from ' ~ table) if table else [] %}
    {% for row in rows %}
        {% for name, value in row.items() %}
            {% do state.update({name | lower: value}) %}
        {% endfor %}
        {% do state.cutoffs.update({state.source_name: state.cutoff.replace(tzinfo=none)}) if state.cutoff %}
    {% endfor %}
    {% if rows | length and state.format_version > identity_resolution._format_version() %}
        {% do identity_resolution._fail(
            relation.identifier ~ ' is stored in format ' ~ state.format_version ~ ', by a later release. Upgrade the package, or run with --full-refresh.'
        ) %}
    {% endif %}
    {% do return(state if state.format_version == identity_resolution._format_version() else none) %}
{% endmacro %}


{#- `rows` are those just written. A cutoff never moves back, or settled rows would be counted twice. -#}
{% macro _write_state(relation, rows, fingerprint, sources, cutoffs, changed_since=none) %}
    {% set table = identity_resolution._sibling(relation, 'state') %}
    {% set stamp -%}
        {{ identity_resolution._format_version() }} as format_version,
        '{{ fingerprint }}' as fingerprint,
        '{{ invocation_id }}' as run_id,
        {{ identity_resolution._literal(changed_since) if changed_since else identity_resolution._null_text() }} as changed_since
    {%- endset %}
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
    {% call statement() %}create table {{ table }} as {{ query }}{% endcall %}
    {% do adapter.cache_added(table) %}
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
