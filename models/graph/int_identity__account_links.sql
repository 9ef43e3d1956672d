-- Each declared merge of two accounts of one type, from both ends.
{{ config(**identity_resolution._config('work', enabled=identity_resolution._settings().has_merges)) }}

with declared as (
    select * from {{ ref('identity_resolution', 'int_identity__edges').render() }}
    where is_declared_merge and refusal is null
)

{{ identity_resolution._pass_links('declared') }}
