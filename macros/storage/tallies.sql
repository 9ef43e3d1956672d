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
        count(case when is_settled then 1 end) as settled_count,
        min(case when is_settled then seen_at end) as settled_first_at,
        max(case when is_settled then seen_at end) as settled_last_at,
        max(case when loaded_at <= {{ identity_resolution._run_time() }} then loaded_at end) as _loaded_at
    from (
        select
            *,
            loaded_at < (select {{ identity_resolution._next_cutoff('loaded_at', source) }} from {{ rows }} as source_rows) as is_settled
        from {{ rows }} as source_rows
        {{ identity_resolution._fence() }}
    ) as judged_rows
        {%- else %}
        0 as settled_count,
        {{ no_time }} as settled_first_at,
        {{ no_time }} as settled_last_at,
        {{ no_time }} as _loaded_at
    from {{ rows }} as source_rows
        {%- endif %}
    group by {{ keys | join(', ') }}
{%- endmacro %}


{#-
    Adds the unread rows' tallies to the settled part of the stored ones. See updates.sql. The table has a set_key.
    Most rows of a source that is read whole come out as they were, and are left alone.
-#}
{% macro _update_tallies(relation, sql, cutoffs, changed, made) %}
    {% set tallies = identity_resolution._tally_columns() %}
    {% set compared = tallies[:4] %}
    {% set names = adapter.get_columns_in_relation(relation) | map(attribute='name') | map('lower') | list %}
    {% set keys = names | reject('in', tallies) | join(', ') %}
    {% set unread = identity_resolution._scratch(made, 'stale', sql) %}
    {% set totals = {} %}
    {% for name in tallies %}
        {% do totals.update({name: ('cast(sum(parts.%s) as ' ~ dbt.type_bigint() ~ ')' if 'count' in name
            else 'min(parts.%s)' if 'first' in name else 'max(parts.%s)') | format(name)}) %}
    {% endfor %}
    {% set added_up %}
        select
            {{ keys }},
            {%- for name, total in totals.items() %}
            {{ total }} as {{ name }},
            {%- endfor %}
            {%- for name in compared %}
            ({{ totals[name] }} is distinct from max(old_{{ name }})) {{ 'as is_changed' if loop.last else 'or' }}
            {%- endfor %}
        from (
            select {{ keys }}, {{ tallies | join(', ') }} {%- for name in compared %}, null as old_{{ name }}{% endfor %}
            from {{ unread }}
            union all
            select {{ keys }}, {{ (tallies[3:6] * 2) | join(', ') }}, {{ identity_resolution._timestamp(none) }}, {{ compared | join(', ') }}
            from {{ relation }}
            where set_key in (
                select set_key from {{ unread }}
                union all
                select set_key from {{ relation }} where row_count > settled_count
            )
        ) as parts
        group by {{ keys }}
    {% endset %}
    {% set seen = identity_resolution._scratch(made, 'changes', added_up) %}
    {% set outdated = 'set_key in (select set_key from ' ~ seen ~ ' where is_changed)' %}
    {% do return({
        'rows': '(select ' ~ names | join(', ') ~ ' from ' ~ seen ~ ' where row_count > 0 and ' ~ outdated ~ ') as changed_rows',
        'outdated': outdated,
        'seen': seen,
    }) %}
{% endmacro %}


{#- As for any tallies, with a list of the aliases in the sets that changed. -#}
{% macro _update_sets(relation, sql, cutoffs, changed, made) %}
    {% set update = identity_resolution._update_tallies(relation, sql, cutoffs, changed, made) %}
    {% set alias_keys %}
        {%- for slot in identity_resolution._settings().slots %}
        select alias_key_{{ slot }} as alias_key from {{ update.seen }} where is_changed and alias_key_{{ slot }} is not null
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    {% endset %}
    {% do return(dict(update, changed=identity_resolution._list_changes(relation, alias_keys) if identity_resolution._edits_rows_cheaply())) %}
{% endmacro %}
