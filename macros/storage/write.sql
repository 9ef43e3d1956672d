{#- The one way in which a stored table is written. `plan` is from _stored. -#}
{% macro _write(id, relation, sql, plan) %}
    {#- `dbt clone` makes a view of production's table, and PostgreSQL would write through it. -#}
    {% if plan.since and not load_cached_relation(relation).is_table %}
        {% do identity_resolution._replace_table(relation, 'select * from ' ~ relation, is_stored=true) %}
    {% endif %}
    {% do identity_resolution._write_rows(id, relation, sql, plan) %}
    {% do identity_resolution._write_rows(id, relation, sql, plan) if plan.since and plan.again and run_query(plan.again ~ ' limit 1') | length %}
    {% do identity_resolution._memo('marks').pop(id, none) %}
    {% do plan.after(relation) if plan.after and not identity_resolution._is_trial() %}
{% endmacro %}


{% macro _write_rows(id, relation, sql, plan) %}
    {% set made = [] %}
    {% for step in plan.get('steps', []) %}
        {% do identity_resolution._scratch(made, 'step_' ~ loop.index, step) %}
    {% endfor %}
    {% if plan.since %}
        {% set columns = [] %}
        {% for name in identity_resolution._mark(id).columns %}
            {% do columns.append(adapter.quote(name)) %}
        {% endfor %}
        {% set staged = identity_resolution._scratch(made, 'changes', identity_resolution._marked(sql, plan, columns | length)) %}
        {% do plan.check(staged) if plan.check %}
        {% do identity_resolution._replace_rows(relation, staged, plan['keys'], columns, 'true' if plan.keeps_gone else 'not _is_gone or _mark is not null') %}
    {% else %}
        {% do identity_resolution._replace_table(relation, identity_resolution._marked(sql, plan), plan.check, is_stored=true) %}
    {% endif %}
    {% do identity_resolution._drop_tables(made) %}
{% endmacro %}


{#- A model's rows with their batch, and the row that marks the run. The model's last column is _is_gone. -#}
{% macro _marked(sql, plan, width=none) %}
    {% set batch = identity_resolution._this_batch() %}
    {% set rows -%}
    select given_rows.*, {{ identity_resolution._big(batch) }} as _batch, {{ identity_resolution._null_text() }} as _mark
    from (
        {{ sql }}
    ) as given_rows
    {%- if not plan.since and not plan.keeps_gone %}
    where not _is_gone
    {%- endif %}
    {%- endset %}
    {% set mark = [identity_resolution._format_version(), plan.fingerprint, plan.rebuilt, batch] | join('|') %}
    {% do return(rows if identity_resolution._is_trial() else identity_resolution._with_one_more_row(
        rows, {'_is_gone': 'true', '_batch': identity_resolution._big(batch), '_mark': "'" ~ mark ~ "'"}, width
    )) %}
{% endmacro %}


{#- `collisions` is an aggregate over the staged rows: how many 64-bit keys stand for two different things. -#}
{% macro _check_no_collisions(staged, collisions) %}
    {% if run_query('select ' ~ collisions ~ ' as collisions from ' ~ staged)[0][0] %}
        {% do identity_resolution._bad_setting(
            'identity_key_salt', identity_resolution._settings().key_salt,
            'With it, two different values share a 64-bit key in ' ~ model.name ~ '. Set it to another number; no merged_id depends on it.'
        ) %}
    {% endif %}
{% endmacro %}
