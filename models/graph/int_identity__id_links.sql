-- The overrides and the links that have no connector, from both ends. Two accounts of one type never join.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work')) }}
{%- set accounts = identity_resolution._accounts_pass(settings) %}

with sure_links as (
    select * from {{ ref('identity_resolution', 'int_identity__usable_links').render() }}
    where is_override or not (is_connector_a or is_connector_b)
),

holdings as (
    {{ identity_resolution._account_holdings(accounts, settings) }}
)

{{ identity_resolution._pass_links('sure_links', accounts, 'holdings', identity_resolution._all_account_bits(settings)) }}
