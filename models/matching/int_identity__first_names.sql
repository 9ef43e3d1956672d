-- One row for each name that records give a node, for int_identity__evidence. It is stored so that a run can tell which changed.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('stored', enabled=settings.has_records and settings.has_connectors, cluster=['node_key'])) }}
{%- set since = identity_resolution._stored(['node_key'], keeps_gone=true) %}

with current_rows as (
    select distinct
        node_key,
        first_word,
        last_name,
        substring(birth_date, 1, 4) as birth_year,
        coalesce(generation, 0) as generation
    from {{ identity_resolution._ref('int_identity__records') }}
    where first_word is not null
)

{{ identity_resolution._rows_that_differ(['node_key'], ['first_word', 'last_name', 'birth_year', 'generation'], since) }}
