-- The links for which there is evidence, from both ends. Two accounts of one type still never join.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_connectors)) }}

with with_evidence as (
    select * from {{ identity_resolution._ref('int_identity__usable_links') }}
    where {{ identity_resolution._is_in('link_order', identity_resolution._ref('int_identity__evidence')) }}
),

holdings as (
    {{ identity_resolution._account_holdings('int_identity__cores', settings) }}
)

{{ identity_resolution._pass_links('with_evidence', 'int_identity__cores', 'holdings', identity_resolution._all_account_bits(settings)) }}
