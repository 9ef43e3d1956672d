-- One row for each value that was not used as an alias, with the reason.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders(['int_identity__sets', 'int_identity__override_links', 'int_identity__too_common']) %}

with rejections as (
    select
        members.strength,
        members.alias,
        members.source_name,
        members.row_count,
        members.first_seen_at,
        members.last_seen_at,
        coalesce(members.status, 'too_common') as reason
    from {{ identity_resolution._members(settings) }} as members
    left join {{ identity_resolution._ref('int_identity__too_common') }} as too_common
        on members.alias_key = too_common.alias_key
    where
        not members.is_override
        and (members.alias_key is null or (too_common.alias_key is not null and members.status is null))
)

-- Two spellings of one phone can be rejected for different reasons; the placeholder is the one to show.
select
    {{ identity_resolution._type_name('strength', settings) }} as alias_type,
    alias,
    max(reason) as reason,
    cast(sum(row_count) as {{ dbt.type_bigint() }}) as row_count,
    {{ identity_resolution._source_names(settings) }} as sources,
    min(first_seen_at) as first_seen_at,
    max(last_seen_at) as last_seen_at
from rejections
group by strength, alias
{%- endif %}
