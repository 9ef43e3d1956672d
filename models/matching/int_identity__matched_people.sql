-- One row for each node that was joined to another, once the matches are taken after all exact links.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_matches)) }}
{{ identity_resolution._rounds('int_identity__match_links', identity_resolution._last_exact_pass(settings), identity_resolution._all_account_bits(settings)) }}
