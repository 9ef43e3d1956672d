-- One case of the review for each link by which a device or phone joined another person to its first.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_review, settings='all')) }}
{%- set aliases = ref('identity_resolution', 'int_identity__published_aliases').render() %}
{%- set in_order = 'over (partition by node_key order by outcome desc, is_override desc, seen_order, far_strength, far_alias' %}

with ends as (
    {%- for near, far in [('a', 'b'), ('b', 'a')] %}
    select
        near.node_key,
        near.strength,
        far.node_key as far_key,
        far.strength as far_strength,
        far.alias as far_alias,
        links.outcome,
        links.evidence,
        links.is_override,
        coalesce(links.first_seen_at, {{ identity_resolution._end_of_time() }}) as seen_order
    from {{ ref('identity_resolution', 'int_identity__links').render() }} as links
    inner join {{ aliases }} as near on links.key_{{ near }} = near.node_key and near.is_main
    inner join {{ aliases }} as far on links.key_{{ far }} = far.node_key and far.is_main
    where
        links.outcome in ('used', 'redundant')
        and links.score is null
        and {{ identity_resolution._is_one_of('near.strength', identity_resolution._weak_strengths(settings)) }}
        and not far.is_device
    {{ 'union all' if loop.first }}
    {%- endfor %}
),

-- Where a redundant link would take over from an unlinked one, the device or phone must be blocked.
placed as (
    select
        *,
        first_value(far_key) {{ in_order }} rows between unbounded preceding and current row) as first_key,
        count(case when outcome = 'redundant' then 1 end) over (partition by node_key) > 0 as must_block
    from ends
)

select
    {{ identity_resolution._case(
        reason="'weak_link'",
        doubt="case evidence when 'like_mailboxes' then 5 when 'first_names' then 5 when 'one_name' then 20 when 'only_two' then 20 else 60 end",
        detail="'One ' || " ~ identity_resolution._type_name('strength', settings) ~ " || ' joined two people.'",
        evidence='evidence', side_key='first_key', other_side_key='far_key', via_key='node_key',
        action="case when must_block then 'block' else 'unlink' end", alias_key='node_key', other_alias_key='case when not must_block then far_key end',
    ) }}
from placed
where outcome = 'used' and not is_override and far_key <> first_key
