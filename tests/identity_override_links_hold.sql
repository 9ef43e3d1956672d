-- Warns for each `link` override whose aliases are still two people: each is tied to another account, or one is too common.
{{ config(enabled=identity_resolution._settings().has_overrides, severity='warn') }}
{%- set walks = identity_resolution._ref('int_identity__walks') %}

select
    links.alias_1,
    links.alias_2
from {{ identity_resolution._ref('int_identity__override_links') }} as links
left join {{ walks }} as walks_1 on links.alias_key_1 = walks_1.alias_key
left join {{ walks }} as walks_2 on links.alias_key_2 = walks_2.alias_key
where links.action = 'link' and coalesce(walks_1.root_key, links.alias_key_1) <> coalesce(walks_2.root_key, links.alias_key_2)
