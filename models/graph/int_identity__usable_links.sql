-- One row for each link that may join two nodes: an override, or the first link of each crowded end.
-- A *connector* is a device or phone that joins two identified people only on evidence.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work')) }}
{%- set crowded = ref('identity_resolution', 'int_identity__crowded').render() %}
{%- set may_be_shared = identity_resolution._strengths(settings, 'bridges', ['evidence', 'never']) %}
{%- set device = settings.device_strength %}

with usable as {{ identity_resolution._inlined() }} (
    select edges.*
    from {{ ref('identity_resolution', 'int_identity__edges').render() }} as edges
    left join {{ crowded }} as crowded_a on edges.key_a = crowded_a.node_key
    left join {{ crowded }} as crowded_b on edges.key_b = crowded_b.node_key
    where
        edges.refusal is null
        and not edges.is_declared_merge
        and (
            edges.is_override
            or (coalesce(crowded_a.first_key, edges.key_b) = edges.key_b and coalesce(crowded_b.first_key, edges.key_a) = edges.key_a)
        )
),

-- A phone that is seen with no surer alias is all that is known of its person, and so no mere connector.
anchored as (
    select distinct key_b as node_key
    from usable
    where
        {{ identity_resolution._is_one_of('strength_b', may_be_shared | select('lt', device) | list) }}
        and not {{ identity_resolution._is_one_of('strength_a', may_be_shared) }}
)

select
    usable.key_a,
    usable.key_b,
    usable.strength_a,
    usable.strength_b,
    {%- for end in ['a', 'b'] %}
    {{ identity_resolution._is_one_of('usable.strength_' ~ end, may_be_shared | select('ge', device) | list) }}
    or anchored_{{ end }}.node_key is not null as is_connector_{{ end }},
    {%- endfor %}
    usable.is_override,
    usable.link_order
from usable
left join anchored as anchored_a on usable.key_a = anchored_a.node_key
left join anchored as anchored_b on usable.key_b = anchored_b.node_key
