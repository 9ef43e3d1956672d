-- One row for each two aliases that were seen together, with the link's place in the order of merging:
-- declared merges, overrides, then by the strength of each end, first seen, and the two values.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- set base = settings.types | length + 1 %}

with links as (
    select
        key_a,
        key_b,
        strength_a,
        strength_b,
        alias_a,
        alias_b,
        min(first_seen_at) as first_seen_at,
        {{ 'max(case when is_override then 1 else 0 end) = 1' if settings.has_overrides else 'false' }} as is_override
    from {{ identity_resolution._pairs(settings) }} as pairs
    group by key_a, key_b, strength_a, strength_b, alias_a, alias_b
),

ranked as (
    select
        *,
        (case when strength_b = 0 then 0 when is_override then 1 else 2 end * {{ base }} + strength_a) * {{ base }}
        + strength_b as link_rank,
        coalesce(first_seen_at, {{ identity_resolution._end_of_time() }}) as link_time
    from links
)

select
    ranked.key_a,
    ranked.key_b,
    ranked.strength_a,
    ranked.strength_b,
    ranked.first_seen_at,
    ranked.is_override,
    {{ 'unlinks.action is not null' if settings.has_overrides else 'false' }} as is_unlinked,
    {{ identity_resolution._sort_key('ranked.link_rank', 'ranked.link_time', ['ranked.alias_a', 'ranked.alias_b']) }} as link_order
from ranked
{%- if settings.has_overrides %}
left join {{ identity_resolution._ref('int_identity__override_links') }} as unlinks
    on ranked.key_a = unlinks.alias_key_1 and ranked.key_b = unlinks.alias_key_2 and unlinks.action = 'unlink'
{%- endif %}
