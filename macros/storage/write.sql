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
        {% set staged = identity_resolution._scratch(made, 'changes', identity_resolution._marked(sql, columns | length - 2, plan)) %}
        {% do plan.check(staged) if plan.check %}
        {% do identity_resolution._replace_rows(relation, staged, plan['keys'], columns, 'true' if plan.keeps_gone else 'not _is_gone or _mark is not null') %}
    {% else %}
        {% set marked = identity_resolution._marked(sql, get_columns_in_query(sql ~ '\n') | length, plan) %}
        {% do identity_resolution._replace_table(relation, marked, plan.check, is_stored=true) %}
    {% endif %}
    {% do identity_resolution._drop_tables(made) %}
{% endmacro %}


{#- A model's rows with their batch, and the row that marks the run. The last of its `width` columns is _is_gone. -#}
{% macro _marked(sql, width, plan) -%}
    {%- set batch = identity_resolution._big(identity_resolution._this_batch()) -%}
    select given_rows.*, {{ batch }} as _batch, {{ identity_resolution._null_text() }} as _mark
    from (
        {{ sql }}
    ) as given_rows
    {%- if not plan.since and not plan.keeps_gone %}
    where not _is_gone
    {%- endif %}
    {%- if not identity_resolution._is_trial() %}
    union all
    select {{ 'null, ' * (width - 1) }}true, {{ batch }}, '{{ identity_resolution._format_version() }}|{{ plan.fingerprint }}|{{ plan.rebuilt }}|{{ identity_resolution._this_batch() }}'
    {{ identity_resolution._from_one_row() }}
    {%- endif %}
{%- endmacro %}


{#- `collisions` is an aggregate over the staged rows: how many 64-bit keys stand for two different things. -#}
{% macro _check_no_collisions(staged, collisions) %}
    {% if run_query('select ' ~ collisions ~ ' as collisions from ' ~ staged)[0][0] %}
        {% do identity_resolution._bad_setting(
            'identity_key_salt', identity_resolution._settings().key_salt,
            'With it, two different values share a 64-bit key in ' ~ model.name ~ '. Set it to another number; no merged_id depends on it.'
        ) %}
    {% endif %}
{% endmacro %}
