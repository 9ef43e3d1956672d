{#-
    The `known` of _set_answers, with alias_type and node_key, for values that need not be in any source. `values` has set_key and the
    columns that _cleaned takes. They are looked up by id, since no check has seen whether their keys collide.
-#}
{% macro _looked_up(values, slots, settings) -%}
    {%- set aliases = ref('identity_resolution', 'int_identity__aliases').render() -%}
    {%- set strength = identity_resolution._type_strength('marked.alias_type', settings) -%}
    with cleaned as (
        {{ identity_resolution._cleaned(values, ['set_key'], slots | map(attribute='type') | unique(attribute='strength') | list, settings, identity_resolution._listed_overrides(settings)) }}
    ),

    with_ids as (
        {{ identity_resolution._with_ids('cleaned') }}
    ),

    erased as (
        select entry as stand_in, false as is_rejected from {{ ref('identity_resolution', 'int_identity__erasures').render() }} as erasures
        union all
        select alias, rejection is not null from {{ aliases }} as aliases where is_erased
    ),

    {#- Where nobody is erased, that hash of each value is spared. #}
    named as (
        select
            with_ids.*,
            {%- if settings.hashed_types %}
            case when erasures.entries > 0 then {{ identity_resolution._clear_stand_in('clear_spelling') }} end as clear_stand_in,
            {%- endif %}
            case when erasures.entries > 0 then {{ identity_resolution._stand_in('node_id') }} end as stand_in
        from with_ids
        cross join (select count(*) as entries from erased) as erasures
    ),

    {#- After a join on these hashes, DuckDB would expect billions of rows, and hold all of the caller's table in memory. #}
    marked as (
        select
            *,
            coalesce({{ identity_resolution._is_in('named.stand_in', 'erased') }}, false)
            {%- if settings.hashed_types %} or coalesce({{ identity_resolution._is_in('named.clear_stand_in', 'erased', 'stand_in') }}, false){% endif %} as is_erased,
            coalesce(named.stand_in in (select erased.stand_in from erased where erased.is_rejected), false) as was_rejected
        from named
    ),

    {#- Any other alias is a person of its own, just as one that no source has seen. #}
    joined as (
        select * from {{ aliases }} as aliases
        where is_main and (merged_id <> node_id or cluster_key <> person_key or is_contested or rejection is not null)
    )

    select
        {{ identity_resolution._tenant('marked.') }}
        marked.set_key,
        marked.alias_type,
        {%- if slots | map(attribute='type.strength') | unique | list | length < slots | length %}
        dense_rank() over (partition by marked.set_key order by {{ strength }}, coalesce(case when marked.is_erased then marked.stand_in end, marked.spelling, '')) as place,
        {%- else %}
        case marked.alias_type
            {%- for slot in slots | sort(attribute='type.strength') %} when '{{ slot.type.name }}' then {{ loop.index }}{% endfor %} end as place,
        {%- endif %}
        {{ strength }} >= {{ settings.device_strength }} as is_device,
        {{ identity_resolution._is_usable('marked.') }} and joined.rejection is null and not marked.was_rejected as is_live,
        false as is_rejected,
        shared.node_key is not null as is_shared,
        shared.node_key,
        case when not marked.is_erased then coalesce(joined.main_alias_id, marked.node_id) end as alias_id,
        coalesce(joined.merged_id, marked.node_id) as merged_id,
        case
            when joined.node_id is not null then {{ identity_resolution._account_id('joined', settings) }}
            when {{ strength }} < {{ settings.person_strength }} then marked.spelling
        end as account_id,
        coalesce(joined.canonical_strength, {{ strength }}) < {{ settings.device_strength }} as is_identified
    from marked
    left join joined on marked.node_id = joined.node_id and {{ identity_resolution._is_usable('marked.') }}
    left join (select distinct node_key from {{ ref('identity_resolution', 'int_identity__windows').render() }}) as shared on joined.node_key = shared.node_key
{%- endmacro %}
