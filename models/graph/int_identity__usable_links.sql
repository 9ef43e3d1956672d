-- One row for each link that may join two nodes: an override, or the first link of each crowded end.
-- A *connector* is a device or phone that joins two identified people only on evidence.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work')) }}
{%- set crowded = ref('identity_resolution', 'int_identity__crowded').render() %}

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

{{ identity_resolution._with_connectors('usable', settings) }}
