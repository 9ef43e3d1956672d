-- One row for each alias that is linked to a stronger alias of somebody else. Only these can be shared, and few are.
{{ config(enabled=identity_resolution._settings().is_on) }}
{%- set walks = identity_resolution._ref('int_identity__walks') %}

-- Most links joined their weaker end to its person, and need no second look.
with spare_links as (
    select
        links.key_a,
        links.key_b,
        coalesce(walks.root_key, links.key_b) as person_key
    from {{ identity_resolution._standing_links(false) }} as links
    left join {{ walks }} as walks on links.key_b = walks.alias_key
    where links.strength_a <> links.strength_b and (walks.link_order is null or walks.link_order <> links.link_order)
)

select distinct spare_links.key_b as alias_key
from spare_links
left join {{ walks }} as walks on spare_links.key_a = walks.alias_key
where coalesce(walks.root_key, spare_links.key_a) <> spare_links.person_key
