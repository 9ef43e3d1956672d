{#- Whether no override unlinks two nodes. -#}
{% macro _is_not_unlinked(key, other_key, settings) -%}
    {%- if settings.has_overrides -%}
    not exists (
        select 1 from {{ ref('identity_resolution', 'int_identity__override_links').render() }} as unlinks
        where unlinks.action = 'unlink' and unlinks.low_key = least({{ key }}, {{ other_key }}) and unlinks.high_key = greatest({{ key }}, {{ other_key }})
    )
    {%- else -%}
    true
    {%- endif -%}
{%- endmacro %}


{#-
    Each node of `members` that may have more than `limit` links of one type, beside each other node of each of its
    sets. Only rows that meet `condition` count. Counting a node's sets is cheap, and rules out nearly all.
-#}
{% macro _busy_pairs(members, condition, limit, settings) -%}
    {%- set per_set = [1] -%}
    {%- for source in settings.sources -%}
        {%- for slot in source.slots -%}
            {%- do per_set.append(source.slots | selectattr('given', 'eq', slot.given) | list | length) -%}
        {%- endfor -%}
    {%- endfor -%}
    with busy as (
        select set_key, node_key, strength, is_device, first_seen_at, source_name is null as is_override
        from {{ members }}
        where is_linking and node_key in (
            select counted.node_key from {{ members }} as counted
            where counted.is_linking and {{ condition if limit else 'false' }}
            group by counted.node_key
            having count(*) * {{ per_set | max }} > {{ limit }}
        )
    )

    select
        busy.*,
        beside.node_key as other_key,
        beside.strength as other_strength,
        beside.is_account as is_other_account,
        beside.is_device as is_other_device,
        coalesce(beside.spelling, beside.alias) as other_value
    from busy
    inner join {{ members }} as beside on busy.set_key = beside.set_key and busy.node_key <> beside.node_key
    where beside.is_linking and {{ identity_resolution._is_not_unlinked('busy.node_key', 'beside.node_key', settings) }}
{%- endmacro %}
