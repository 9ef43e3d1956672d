{#- A new erasure must also reach the tables that the settings no longer use. -#}
{% macro _after_erasures(erasures) %}
    {% if run_query('select count(*) from ' ~ erasures ~ ' where erased_at = ' ~ identity_resolution._run_time())[0][0] > 0 %}
        {% do identity_resolution._drop_unused_tables() %}
    {% endif %}
{% endmacro %}


{#-
    CTEs that end in `erased_nodes`: the stand-in of each erased node, and the erasure that asked for it. One spelling's
    id erases them all, and the stored rows remember which those are when the source no longer has that spelling.
-#}
{% macro _erased_nodes(with_ids, previous, settings) -%}
    {#- Hashing changes a value's ids, and an erasure by those that it had in the clear must hold. -#}
    {%- set names = ['case when node_id <> alias_id then ' ~ identity_resolution._stand_in('alias_id') ~ ' end'] + (
        [identity_resolution._clear_stand_in('clear_alias'), identity_resolution._clear_stand_in('clear_spelling')] if settings.hashed_types else []
    ) -%}
    {%- set erasures = identity_resolution._rows('int_identity__erasures') -%}
    known_erased as (
        select entry as stand_in, entry from {{ erasures }} as erasures
        {%- if previous %}
        union distinct
        select alias, erased_by from {{ previous }} as previous
        where alias is not null and {{ identity_resolution._is_in('erased_by', erasures, 'entry') }}
        {%- endif %}
    ),

    erased_nodes as (
        select
            stand_in,
            min(entry) as entry
        from (
            select stand_in, entry from known_erased
            union all
            select {{ identity_resolution._stand_in('other_names.node_id') }}, known_erased.entry
            from (
                select node_id, case name_number {%- for name in names %} when {{ loop.index }} then {{ name }}{% endfor %} end as stand_in
                from {{ with_ids }}
                cross join ({% for name in names %}select {{ loop.index }} as name_number{{ ' union all ' if not loop.last }}{% endfor %}) as numbers
            ) as other_names
            inner join known_erased on other_names.stand_in = known_erased.stand_in
        ) as causes
        group by stand_in
    ),
{%- endmacro %}


{#- The sets that still hold another spelling of an erased value. Only the arrival of the erased spelling shows which they are. -#}
{% macro _half_erased_sets(members) -%}
    select set_key from {{ members }}
    where
        erased_by is null and not _is_gone
        and node_key in (select erased.node_key from {{ members }} as erased where erased.erased_by is not null and erased.alias is not null)
{%- endmacro %}
