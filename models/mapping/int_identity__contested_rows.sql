-- One row for each time at which a source has a set with a node that may be shared. The windows and the answers need the
-- times of these alone, so this is the graph's only pass over the facts.
{{ config(**identity_resolution._config('work')) }}

with contested_sets as (
    select set_key from {{ ref('identity_resolution', 'int_identity__members').render() }}
    where node_key in (
        select aliases.node_key from {{ ref('identity_resolution', 'int_identity__aliases').render() }} as aliases
        where aliases.is_contested
    )
)

select
    set_key,
    seen_at
from {{ ref('identity_resolution', 'int_identity__facts').render() }}
where {{ identity_resolution._is_in('set_key', 'contested_sets') }}
