-- One row for each day and tenant that has events, over all event sources.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('view', enabled=settings.has_events and identity_resolution._has_tenants(), settings='all')) }}

select
    event_date,
    nullif(tenant, '') as tenant,
    {{ identity_resolution._health_columns() }}
from {{ ref('identity_resolution', 'int_identity__counted_days').render() }}
where {{ "source_name = ''" if settings.event_sources | length > 1 else 'true' }}
