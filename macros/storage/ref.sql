{#-
    One of the package's own nodes. It names the package, or a user's model of the same name would win.
    render() leaves off the subquery that --empty wraps around a ref: a dry run limits each model's result instead.
-#}
{% macro _ref(name) %}
    {% do return(ref('identity_resolution', name).render()) %}
{% endmacro %}


{#- The rows of a stored table. -#}
{% macro _rows(name) -%}
    (select * from {{ identity_resolution._ref(name) }} where not _is_gone)
{%- endmacro %}


{#- The rows of a stored table that were written after a batch, with those that say a key is gone. -#}
{% macro _changes(name, since) -%}
    (select * from {{ identity_resolution._ref(name) }} where _mark is null {{- ' and _batch > ' ~ since if since }})
{%- endmacro %}


{#- Whether a stored table has any row that meets a condition. One that is not built yet has none. -#}
{% macro _has_rows(name, condition='true') %}
    {% set is_built = execute and load_relation(ref('identity_resolution', name)) %}
    {% set query = 'select 1 as found from ' ~ identity_resolution._rows(name) ~ ' as stored where ' ~ condition ~ ' limit 1' %}
    {% do return(true if is_built and run_query(query) | length else false) %}
{% endmacro %}


{#- A model's table as the last run left it, or none. This is `this` for a stored table, but it can also look downstream. -#}
{% macro _previous(name=none) %}
    {% set id = identity_resolution._node_id(name or model.name) %}
    {% do return(identity_resolution._existing(id) if execute and identity_resolution._mark(id) else none) %}
{% endmacro %}


{#-
    Ends a stored model that works all its rows out at each run, as the CTE `current_rows`. Only the keys whose rows
    differ from the stored ones are written, so that the work list holds no more than those.
-#}
{% macro _rows_that_differ(keys, others, since) -%}
    {%- set columns = (keys + others) | join(', ') -%}
    {%- if since -%}
    select
        {%- for key in keys %}
        changed.{{ key }},
        {%- endfor %}
        {%- for name in others %}
        current_rows.{{ name }},
        {%- endfor %}
        current_rows.{{ keys[0] }} is null as _is_gone
    from (
        select distinct {{ keys | join(', ') }}
        from (
            select {{ columns }} from current_rows
            union all
            select {{ columns }} from {{ this }} where not _is_gone
        ) as both_runs
        group by {{ columns }}
        having count(*) = 1
    ) as changed
    left join current_rows on {% for key in keys %}changed.{{ key }} = current_rows.{{ key }}{{ ' and ' if not loop.last }}{% endfor %}
    {%- else -%}
    select {{ columns }}, false as _is_gone from current_rows
    {%- endif -%}
{%- endmacro %}
