{#-
    Names again each person with an alias that is in a changed set, or whose place in the graph is not the stored one.
    Shared aliases always count as changed, since their windows may have. See updates.sql.
-#}
{% macro _update_people(relation, sql, cutoffs, changed, made) %}
    {% set walks = identity_resolution._ref('int_identity__walks') %}
    {% set wanted_keys %}
        with moved as (
            {{ identity_resolution._unmatched_rows(
                ['alias_key', 'root_key'],
                'select alias_key, root_key from ' ~ walks,
                'select _alias_key, _person_key from ' ~ relation ~ ' where _person_key is distinct from _alias_key',
            ) }}
        ),

        recounted as (
            {{ identity_resolution._unmatched_rows(
                ['alias_key', 'account_count'],
                identity_resolution._account_counts(identity_resolution._settings()),
                'select _alias_key, account_count from ' ~ relation ~ ' where account_count > 0',
            ) }}
        ),

        touched as (
            select alias_key from {{ changed }}
            union all
            select alias_key from moved
            union all
            select alias_key from recounted
            union all
            select alias_key from {{ identity_resolution._ref('int_identity__sightings') }}
            union all
            select _alias_key from {{ relation }} where is_shared
        ),

        people as (
            select alias_key from touched
            union all
            select root_key from {{ walks }} where {{ identity_resolution._is_among('alias_key', 'touched') }}
            union all
            select root_key from moved where root_key is not null
        )

        select alias_key from people
        union
        select alias_key from {{ walks }} where {{ identity_resolution._is_among('root_key', 'people') }}
    {% endset %}
    {% set wanted = identity_resolution._list_changes(relation, wanted_keys) %}
    {% set narrowed = sql | replace(identity_resolution._wanted_marker(), 'and ' ~ identity_resolution._is_among('alias_key', wanted)) %}
    {% do return({
        'rows': identity_resolution._scratch(made, 'changes', narrowed),
        'outdated': identity_resolution._is_among('_alias_key', wanted),
        'changed': wanted,
    }) %}
{% endmacro %}


{#- The rows that only one of two queries has. Neither repeats a row. -#}
{% macro _unmatched_rows(columns, new_rows, old_rows) -%}
    select {{ columns | join(', ') }}
    from ({{ new_rows }} union all {{ old_rows }}) as both_sides
    group by {{ columns | join(', ') }}
    having count(*) = 1
{%- endmacro %}
