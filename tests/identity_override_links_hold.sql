-- Warns for each `link` override whose aliases are still two people: each is tied to another account, or one is too common.
{{ config(enabled=identity_resolution._settings().has_overrides, severity='warn') }}

select
    alias_id,
    other_alias_id,
    outcome
from {{ ref('identity_resolution', 'identity__links').render() }}
where is_override and outcome not in ('used', 'redundant')
