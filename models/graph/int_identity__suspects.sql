-- One row for each alias that is linked to a stronger alias of somebody else. Only these can be shared, and few are.
{{ config(enabled=identity_resolution._settings().is_on) }}
{%- set walks = identity_resolution._ref('int_identity__walks') %}

-- Most links joined two people into one, and need no second look.
with spare_links as (
    select
        links.key_a,
        links.key_b
    from {{ identity_resolution._standing_links(false) }} as links
    where links.strength_a <> links.strength_b and {{ identity_resolution._is_not_in('links.link_order', walks, 'link_order') }}
)

select distinct spare_links.key_b as alias_key
from spare_links
left join {{ walks }} as walks_a on spare_links.key_a = walks_a.alias_key
left join {{ walks }} as walks_b on spare_links.key_b = walks_b.alias_key
where coalesce(walks_a.root_key, spare_links.key_a) <> coalesce(walks_b.root_key, spare_links.key_b)
