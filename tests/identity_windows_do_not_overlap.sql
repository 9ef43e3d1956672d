-- Fails for each window that is empty, or opens before the one before it has closed.
{{ config(enabled=identity_resolution._settings().is_on) }}
{%- set mapping = identity_resolution._ref('identity__mapping') %}

-- An alias's only window is spared the sort.
with worth_checking as (
    select alias_id
    from {{ mapping }}
    group by alias_id
    having count(*) > 1 or max(from_timestamp) >= min(to_timestamp)
),

windows as (
    select
        alias_id,
        from_timestamp,
        to_timestamp,
        lag(to_timestamp) over (partition by alias_id order by from_timestamp, to_timestamp) as previous_to_timestamp
    from {{ mapping }}
    where alias_id in (select worth_checking.alias_id from worth_checking)
)

select *
from windows
where from_timestamp >= to_timestamp or from_timestamp < previous_to_timestamp
