-- One row for each node that likely pairs would join to another, with the root of its *chain*.
{{ config(**identity_resolution._config('table', enabled=identity_resolution._settings().has_records)) }}
{{ identity_resolution._rounds('int_identity__likely_links') }}
