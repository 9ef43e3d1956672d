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
        cast('domain' as {{ dbt.type_string() }}) as company_type,
        coalesce(members.spelling, members.alias) as raw_text,
        members.first_seen_at,
        members.last_seen_at
    from {{ ref('identity_resolution', 'int_identity__members').render() }} as members
    inner join own_nodes on members.node_key = own_nodes.node_key
    where
        {{ identity_resolution._is_email('members.strength', settings) }}
        and members.is_usable and members.source_name is not null
),

domains as (
    {{ identity_resolution._company_aliases('emails', ['merged_id', 'source_name', 'first_seen_at', 'last_seen_at'], settings) }}
)

select
    {{ identity_resolution._tenant() }}
    merged_id,
    source_name,
    alias,
    alias_id,
    min(first_seen_at) as first_seen_at,
    max(last_seen_at) as last_seen_at
from domains
group by {{ identity_resolution._tenant() }} merged_id, source_name, alias, alias_id
