-- One row for each match and each of its two sources, with the stronger node first. A rejected node has none.
{{ config(**identity_resolution._config('work', enabled=identity_resolution._settings().has_matches)) }}

with matches as (
    {%- for near, far in [('low', 'high'), ('high', 'low')] %}
    select
        {{ near }}_key as key_a,
        {{ far }}_key as key_b,
        source_name,
        other_source_name,
        score
    from {{ ref('identity_resolution', 'int_identity__matches').render() }}
    {{ 'union all' if loop.first }}
    {%- endfor %}
),

nodes as (
    select
        members.node_key,
        min(members.strength) as strength,
        min(coalesce(members.spelling, members.alias)) as node_value
    from {{ ref('identity_resolution', 'int_identity__members').render() }} as members
    where
        members.is_usable
        and {{ identity_resolution._is_in('members.node_key', 'matches', 'key_a') }}
        and {{ identity_resolution._is_not_in('members.node_key', ref('identity_resolution', 'int_identity__rejected_nodes').render(), 'node_key') }}
    group by members.node_key
),

sides as (
    select true as is_first
    union all
    select false as is_first
)

select
    matches.key_a,
    matches.key_b,
    a.strength as strength_a,
    b.strength as strength_b,
    a.node_value as value_a,
    b.node_value as value_b,
    case when sides.is_first then matches.source_name else matches.other_source_name end as source_name,
    matches.score
from matches
inner join nodes as a on matches.key_a = a.node_key
inner join nodes as b on matches.key_b = b.node_key
cross join sides
where
    (sides.is_first or matches.source_name <> matches.other_source_name)
    and (a.strength < b.strength or (a.strength = b.strength and a.node_value < b.node_value))
