-- One row for each company.
{{ config(**identity_resolution._config('view', enabled=identity_resolution._settings().has_companies)) }}

select
    company_id,
    company_type,
    company,
    count(*) as person_count
from {{ ref('identity_resolution', 'int_identity__employees').render() }}
group by company_id, company_type, company
