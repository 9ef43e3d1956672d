-- The likely pairs from both ends, so that the chains that they would make can be found before any is used.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_records)) }}

with links as (
    select distinct
        low_key as key_a,
        high_key as key_b,
        {{ identity_resolution._key(['low_key', 'high_key'], settings) }} as link_order
    from {{ ref('identity_resolution', 'int_identity__likely_pairs').render() }}
)

{{ identity_resolution._pass_links('links') }}
