-- Each usable link, once from each end that is not an account. A link is usable if it is the first
-- of each crowded end, or an override.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders(['int_identity__edges', 'int_identity__too_common', 'int_identity__accounts', 'int_identity__crowded']) %}
{%- set crowded = identity_resolution._ref('int_identity__crowded') %}

with usable as (
    select
        links.node_a,
        links.key_b as node_b,
        links.strength_a = 0 as is_account_a,
        false as is_account_b,
        links.link_order
    from {{ identity_resolution._standing_links(settings.has_merges) }} as links
    left join {{ crowded }} as crowded_a on links.key_a = crowded_a.alias_key
    left join {{ crowded }} as crowded_b on links.key_b = crowded_b.alias_key
    where
        links.strength_b > 0
        and (
            links.is_override
            or (
                coalesce(crowded_a.first_link_order, links.link_order) = links.link_order
                and coalesce(crowded_b.first_link_order, links.link_order) = links.link_order
            )
        )
)

{{ identity_resolution._from_both_ends('usable') }}
{%- if settings.has_merges %}

-- A merged account has one way to go: to the account that stands for it.
union all

select
    alias_key as node,
    root_key as neighbour,
    true as is_account,
    link_order
from {{ identity_resolution._ref('int_identity__accounts') }}
{%- endif %}
{%- endif %}
