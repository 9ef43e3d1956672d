-- The links for which there is evidence, from both ends. Two accounts of one type still never join.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_connectors)) }}

with with_evidence as (
    select * from {{ ref('identity_resolution', 'int_identity__usable_links').render() }}
    where {{ identity_resolution._is_in('link_order', ref('identity_resolution', 'int_identity__evidence').render()) }}
),

holdings as (
    {{ identity_resolution._account_holdings('int_identity__joined_ids', settings) }}
)

{{ identity_resolution._pass_links('with_evidence', 'int_identity__joined_ids', 'holdings', identity_resolution._all_account_bits(settings)) }}
