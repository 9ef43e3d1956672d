-- One row for each link that would be left if nobody had signed in. A hub, such as a kiosk, bridges nobody then either.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_accuracy and settings.has_connectors)) }}
{%- set hubs = '(select node_key from ' ~ ref('identity_resolution', 'int_identity__crowded').render() ~ ' where is_hub)' %}

with blind as (
    select edges.* from {{ ref('identity_resolution', 'int_identity__edges').render() }} as edges
    where
        edges.refusal is null
        and not (edges.is_account_a or edges.is_account_b or edges.is_override)
        and {{ identity_resolution._is_not_in('edges.key_a', hubs, 'node_key') }}
        and {{ identity_resolution._is_not_in('edges.key_b', hubs, 'node_key') }}
),

{{ identity_resolution._with_connectors('blind', settings) }}
