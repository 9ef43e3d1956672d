-- One row for each node that was joined to another without the help of a connector. Each cluster is a *core*.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work')) }}
{{ identity_resolution._rounds('int_identity__id_links', identity_resolution._accounts_pass(settings), identity_resolution._all_account_bits(settings)) }}
