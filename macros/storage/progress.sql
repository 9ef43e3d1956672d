{#-
    A stored table is kept between runs, and a run replaces the rows of some keys. The materialization adds two columns:

    _batch   the run that wrote the row, as the microsecond at which that run started
    _mark    null, but for one extra row from each run, which says how the table was made: format|fingerprint|rebuilt|batch

    So a table carries its own progress, and one that was skipped, cloned or restored catches up by itself.
-#}

{% macro _format_version() %}
    {% do return(2) %}
{% endmacro %}


{% macro _this_batch() %}
    {% set elapsed = run_started_at.replace(tzinfo=none) - modules.datetime.datetime(1970, 1, 1) %}
    {% do return((elapsed.days * 86400 + elapsed.seconds) * 1000000 + elapsed.microseconds) %}
{% endmacro %}


{#-
    Begins a stored model. Gives the batch up to which it has seen its inputs, or none if it must be built whole.
    The model's SQL then gives, for each of the `keys` that it replaces, all its rows, or one row with _is_gone.

    keeps_gone   such rows are stored, for later models to see
    inputs       what its rows depend on, besides the settings and the stored tables upstream
    check        a macro of the staged rows, which may stop the write
    again        a query on the written table; if it has rows, the model's SQL runs a second time
    after        a macro of the table, once it is written
-#}
{% macro _stored(keys, keeps_gone=false, inputs=[], check=none, again=none, after=none) %}
    {% if not execute %}
        {% do return(none) %}
    {% endif %}
    {% set since = identity_resolution._since(model.unique_id, inputs) %}
    {% do identity_resolution._plan().update({
        'keys': keys, 'keeps_gone': keeps_gone, 'check': check, 'again': again, 'after': after, 'since': since, 'steps': [],
        'fingerprint': identity_resolution._fingerprint(model.unique_id, inputs),
        'rebuilt': identity_resolution._mark(model.unique_id).rebuilt if since else identity_resolution._this_batch(),
    }) %}
    {% do return(since) %}
{% endmacro %}


{#- A table is built whole if its code or settings changed, or if one upstream was, since then no row says what is gone. -#}
{% macro _since(id, inputs=[]) %}
    {% set mark = identity_resolution._mark(id) %}
    {% if not mark or should_full_refresh() or mark.fingerprint != identity_resolution._fingerprint(id, inputs) %}
        {% do return(none) %}
    {% endif %}
    {% for parent in identity_resolution._ancestors(id, through=['view', 'table', 'work']) if identity_resolution._role(parent) == 'stored' %}
        {% set upstream = identity_resolution._mark(parent) %}
        {% if not upstream or upstream.rebuilt > mark.batch %}
            {% do return(none) %}
        {% endif %}
    {% endfor %}
    {% do return(mark.batch) %}
{% endmacro %}


{% macro _fingerprint(id, inputs) %}
    {% set parts = [graph.nodes[id].config.meta.identity_settings] %}
    {% for node in [id] + identity_resolution._ancestors(id, through=['view', 'table', 'work']) | sort if '.identity_resolution.' in node and node in graph.nodes %}
        {% do parts.append(graph.nodes[node].checksum.checksum) %}
    {% endfor %}
    {% do return(local_md5((parts + inputs) | join('|'))) %}
{% endmacro %}


{#- A stored table's newest mark, or none: {batch, fingerprint, rebuilt, columns}. -#}
{% macro _mark(id) %}
    {% set marks = identity_resolution._memo('marks') %}
    {% if id not in marks %}
        {% set relation = identity_resolution._existing(id) or identity_resolution._recovered(id) %}
        {% set columns = get_columns_in_query('select * from ' ~ relation) if relation else [] %}
        {#- BigQuery would bill all of _batch, and bills nothing for the nulls of _mark. #}
        {% set rows = run_query(
            'select _mark from ' ~ relation ~ ' where _mark is not null order by ' ~ identity_resolution._last_characters('_mark', 16) ~ ' desc limit 1'
        ) if '_mark' in columns | map('lower') | list else [] %}
        {% set parts = rows[0][0].split('|') if rows | length else none %}
        {% if parts and parts[0] | int > identity_resolution._format_version() %}
            {% do identity_resolution._fail(relation.identifier ~ ' is stored in format ' ~ parts[0] ~ ', by a later release. Upgrade the package.') %}
        {% endif %}
        {% do marks.update({
            id: {'batch': parts[-1] | int, 'fingerprint': parts[1], 'rebuilt': parts[2] | int, 'columns': columns} if parts else none
        }) %}
    {% endif %}
    {% do return(marks[id]) %}
{% endmacro %}


{#- Plain files are swapped by a drop and a rename. If a run died between the two, the staged table is the only copy. -#}
{% macro _recovered(id) %}
    {% set node = graph.nodes.get(id) %}
    {% set staged = adapter.get_relation(node.database, node.schema, node.alias ~ '__scratch_staged') if node and id == model.unique_id %}
    {% if staged and identity_resolution._is_building() %}
        {% do adapter.rename_relation(staged, this.incorporate(type='table')) %}
    {% endif %}
    {% do return(identity_resolution._existing(id)) %}
{% endmacro %}


{#- Whether a stored table has been brought up to date since another was. After a partial run it may not have been. -#}
{% macro _is_as_new_as(name, upstream) %}
    {% set times = [identity_resolution._built_at(name), identity_resolution._built_at(upstream)] if execute else [none] %}
    {% do return(none not in times and times[0] >= times[1]) %}
{% endmacro %}


{#- When a stored table was last brought up to date, in UTC, or none. -#}
{% macro _built_at(name) %}
    {% set mark = identity_resolution._mark(identity_resolution._node_id(name)) %}
    {% do return(modules.datetime.datetime(1970, 1, 1) + modules.datetime.timedelta(microseconds=mark.batch) if mark else none) %}
{% endmacro %}
