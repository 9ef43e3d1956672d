-- One row for each alias of the graph that the outputs show, with whether two people were sighted on it.
{{ config(**identity_resolution._config('view')) }}

with shared as (
    select distinct node_key from {{ ref('identity_resolution', 'int_identity__windows').render() }}
)

select
    aliases.*,  -- noqa: ambiguous.column_count
    shared.node_key is not null as is_shared
from {{ ref('identity_resolution', 'int_identity__aliases').render() }} as aliases
left join shared on aliases.node_key = shared.node_key
where not aliases.is_erased and aliases.rejection is null
