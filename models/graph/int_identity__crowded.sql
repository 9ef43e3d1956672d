-- One row for each alias that may join a person but never bridge two, with the one link that it may use.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders(['int_identity__edges', 'int_identity__too_common', 'int_identity__accounts']) %}
{%- set links = identity_resolution._standing_links(settings.has_merges) %}
{%- set neighbours = 'count(distinct node_a)' if settings.has_merges else 'count(*)' %}

with over_limit as (
    select key_b as alias_key
    from {{ links }} as links
    where strength_a < strength_b
    group by key_b, strength_a
    having {{ neighbours }} > case when strength_a = 0 then 1 else nullif({{ settings.crowded_above }}, 0) end
    {%- for customers in settings.sources | map(attribute='reader.customers') | select %}
    union all
    -- An activity stream's customers are no accounts, yet two on one cookie are two people.
    select key_b as alias_key
    from {{ links }} as links
    where strength_a in ({{ customers.types | join(', ') }}) and strength_b in ({{ customers.devices | join(', ') }})
    group by key_b
    having count(*) > 1
    {%- endfor %}
),

their_links as (
    {%- for key in ['key_a', 'key_b'] %}
    select
        {{ key }} as alias_key,
        link_order
    from {{ links }} as links
    where {{ identity_resolution._is_among(key, 'over_limit') }}
    {{ 'union all' if loop.first }}
    {%- endfor %}
)

select
    alias_key,
    min(link_order) as first_link_order
from their_links
group by alias_key
{%- endif %}
