-- One row for each value that was not used as an alias, with the reason.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('view')) }}

with rejected as (
    select
        alias_key,
        rejection
    from {{ ref('identity_resolution', 'int_identity__aliases').render() }}
    where rejection is not null
),

rejections as (
    select
        members.*,
        coalesce(rejected.rejection, members.status) as reason
    from {{ ref('identity_resolution', 'int_identity__members').render() }} as members
    left join rejected on members.alias_key = rejected.alias_key and members.is_usable
    where
        members.source_name is not null
        and members.erased_by is null
        and not members.is_repeat
        and ({{ identity_resolution._is_rejected('members.') }} or rejected.rejection is not null)
)

-- Two spellings of one phone can be rejected for different reasons; the placeholder is the one to show.
select
    {{ identity_resolution._tenant() }}
    {{ identity_resolution._type_name('strength', settings) }} as alias_type,
    alias,
    max(reason) as reason,
    {{ identity_resolution._big('sum(row_count)') }} as row_count,
    {{ identity_resolution._source_names(settings) }} as sources,
    min(first_seen_at) as first_seen_at,
    max(last_seen_at) as last_seen_at
from rejections
group by {{ identity_resolution._tenant() }} strength, alias
