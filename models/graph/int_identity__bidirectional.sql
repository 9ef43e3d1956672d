-- The links of connectors, from both ends. Here a cluster holds one bit, for being identified, so that a device
-- or phone joins its first person and no second one.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_connectors)) }}

with connector_links as (
    select * from {{ ref('identity_resolution', 'int_identity__usable_links').render() }}
    where not is_override and (is_connector_a or is_connector_b)
),

identified as (
    select distinct
        coalesce(bridges.root_key, ends.node_key) as root_key,
        1 as holds
    from {{ identity_resolution._link_ends() }} as ends
    left join {{ ref('identity_resolution', 'int_identity__bridged_people').render() }} as bridges on ends.node_key = bridges.node_key
    where ends.strength < {{ settings.device_strength }} and not ends.is_connector
)

{{ identity_resolution._pass_links('connector_links', 'int_identity__bridged_people', 'identified') }}
