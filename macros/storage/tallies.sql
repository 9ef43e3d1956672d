{#-
    A tally counts a source's rows by some key. It keeps the settled rows' part apart, so that the rest
    can be read again without being counted twice.
-#}

{% macro _tally_columns() %}
    {% do return(['row_count', 'first_seen_at', 'last_seen_at', 'settled_count', 'settled_first_at', 'settled_last_at', '_loaded_at']) %}
{% endmacro %}


{#- An opened source's rows, grouped by `keys`, which are columns of _source_rows(source, more). -#}
{% macro _tallied(source, keys, more={}) -%}
    {%- set rows = identity_resolution._source_rows(source, more) -%}
    {%- set no_time = identity_resolution._timestamp(none) -%}
    select
        {{ keys | join(', ') }},
        count(*) as row_count,
        {{ 'min(seen_at)' if source.timestamp else no_time }} as first_seen_at,
        {{ 'max(seen_at)' if source.timestamp else no_time }} as last_seen_at,
        {%- if source.loaded_at %}
        count(case when loaded_at < cutoff then 1 end) as settled_count,
        min(case when loaded_at < cutoff then seen_at end) as settled_first_at,
        max(case when loaded_at < cutoff then seen_at end) as settled_last_at,
        max(case when loaded_at <= {{ identity_resolution._run_time() }} then loaded_at end) as _loaded_at
    from {{ rows }} as source_rows
    cross join (select {{ identity_resolution._next_cutoff('loaded_at', source) }} as cutoff from {{ rows }} as source_rows) as newest
        {%- else %}
        0 as settled_count,
        {{ no_time }} as settled_first_at,
        {{ no_time }} as settled_last_at,
        {{ no_time }} as _loaded_at
    from {{ rows }} as source_rows
        {%- endif %}
    group by {{ keys | join(', ') }}
{%- endmacro %}


{#- Adds the unread rows' tallies to the settled part of the stored ones. See updates.sql. The table has a set_key. -#}
{% macro _update_tallies(relation, sql, cutoffs, settings, made) %}
    {% set tallies = identity_resolution._tally_columns() %}
    {% set names = adapter.get_columns_in_relation(relation) | map(attribute='name') | map('lower') | list %}
    {% set keys = names | reject('in', tallies) | join(', ') %}
    {% set unread = identity_resolution._scratch(made, 'stale', sql) %}
    {% set outdated = '(row_count > settled_count or set_key in (select set_key from ' ~ unread ~ '))' %}
    {% set changes %}
        select
            {%- for name in names %}
            {% if name not in tallies -%} {{ name }}
            {%- elif name.endswith('count') -%} cast(sum({{ name }}) as {{ dbt.type_bigint() }}) as {{ name }}
            {%- else -%} {{ 'min' if 'first' in name else 'max' }}({{ name }}) as {{ name }}
            {%- endif %}{{ ',' if not loop.last }}
            {%- endfor %}
        from (
            select {{ keys }}, {{ tallies | join(', ') }} from {{ unread }}
            union all
            select {{ keys }}, {{ (tallies[3:6] * 2) | join(', ') }}, {{ identity_resolution._timestamp(none) }}
            from {{ relation }}
            where settled_count > 0 and {{ outdated }}
        ) as parts
        group by {{ keys }}
    {% endset %}
    {% do return({'rows': identity_resolution._scratch(made, 'changes', changes), 'outdated': outdated}) %}
{% endmacro %}
