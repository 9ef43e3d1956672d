-- One row for each node that was joined to another, once the connectors with evidence have bridged their cores.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_connectors)) }}
{{ identity_resolution._rounds('int_identity__bridge_links', 'int_identity__joined_ids', identity_resolution._all_account_bits(settings)) }}
