-- One row for each two aliases that were seen together, with the link's place in the order of merging:
-- declared merges, overrides, then by the strength of each end, first seen, and the two values.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders(['int_identity__sets', 'int_identity__override_links']) %}
{%- set base = settings.types | length + 1 %}

with pairs as (
    select
        pairs.key_a,
        pairs.key_b,
        pairs.strength_a,
        pairs.strength_b,
        pairs.alias_a,
        pairs.alias_b,
        pairs.first_seen_at,
        {{ "coalesce(overrides.action = 'link', false)" if settings.has_overrides else 'false' }} as is_override,
        {{ "coalesce(overrides.action = 'unlink', false)" if settings.has_overrides else 'false' }} as is_unlinked
    from {{ identity_resolution._pairs(settings) }} as pairs
    {%- if settings.has_overrides %}
    left join {{ identity_resolution._ref('int_identity__override_links') }} as overrides
        on pairs.key_a = overrides.alias_key_1 and pairs.key_b = overrides.alias_key_2
    {%- endif %}
),

ranked as (
    select
        *,
        (case when strength_b = 0 then 0 when is_override then 1 else 2 end * {{ base }} + strength_a) * {{ base }}
        + strength_b as link_rank,
        coalesce(first_seen_at, {{ identity_resolution._end_of_time() }}) as link_time
    from pairs
),

-- Ordered before they are grouped, so that the grouping handles no text.
ordered as (
    select
        *,
        {{ identity_resolution._sort_key('link_rank', 'link_time', ['alias_a', 'alias_b']) }} as pair_order
    from ranked
)

select
    key_a,
    key_b,
    strength_a,
    strength_b,
    min(first_seen_at) as first_seen_at,
    is_override,
    is_unlinked,
    min(pair_order) as link_order
from ordered
group by key_a, key_b, strength_a, strength_b, is_override, is_unlinked
{%- endif %}
