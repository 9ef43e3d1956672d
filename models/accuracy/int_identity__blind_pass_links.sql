-- The blind links that have no connector, from both ends.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_accuracy and settings.has_connectors)) }}

with sure_links as (
    select * from {{ ref('identity_resolution', 'int_identity__blind_links').render() }}
    where not (is_connector_a or is_connector_b)
)

{{ identity_resolution._pass_links('sure_links') }}
