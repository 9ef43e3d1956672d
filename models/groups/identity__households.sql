-- One row for each household.
{{ config(**identity_resolution._config('view', enabled=identity_resolution._settings().has_households)) }}

select
    household_id,
    count(*) as person_count
from {{ ref('identity_resolution', 'int_identity__residents').render() }}
group by household_id
