-- Fails for each window that is empty, or opens before the one before it has closed.
{{ config(enabled=identity_resolution._settings().is_on) }}

with windows as (
    select
        node_key,
        from_timestamp,
        to_timestamp,
        lag(to_timestamp) over (partition by node_key order by from_timestamp, to_timestamp) as previous_to_timestamp
    from {{ ref('identity_resolution', 'int_identity__windows').render() }}
)

select *
from windows
where from_timestamp >= to_timestamp or from_timestamp < previous_to_timestamp
