-- One row for each person, source and domain of a work email of their own.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_companies)) }}

with own_nodes as (
    {{ identity_resolution._own_nodes() }}
),

emails as (
    select
        {{ identity_resolution._tenant('members.') }}
        own_nodes.merged_id,
        members.source_name,
        {{ identity_resolution._replace_matches('coalesce(members.spelling, members.alias)', '^.*@', '') }} as email_host,
        members.first_seen_at,
        members.last_seen_at
    from {{ ref('identity_resolution', 'int_identity__members').render() }} as members
    inner join own_nodes on members.node_key = own_nodes.node_key
    where
        {{ identity_resolution._is_email('members.strength', settings) }}
        and members.is_usable and members.source_name is not null
),

-- Colleagues share a host, so each is cleaned once.
hosts as (
    select distinct
        {{ identity_resolution._tenant() }}
        email_host,
        cast('domain' as {{ dbt.type_string() }}) as company_type,
        email_host as raw_text
    from emails
),

domains as (
    {{ identity_resolution._company_aliases('hosts', ['email_host'], settings) }}
)

select
    {{ identity_resolution._tenant('emails.') }}
    emails.merged_id,
    emails.source_name,
    domains.alias,
    domains.alias_id,
    min(emails.first_seen_at) as first_seen_at,
    max(emails.last_seen_at) as last_seen_at
from emails
inner join domains on emails.email_host = domains.email_host {{- ' and emails.tenant = domains.tenant' if identity_resolution._has_tenants() }}
group by {{ identity_resolution._tenant('emails.') }} emails.merged_id, emails.source_name, domains.alias, domains.alias_id
