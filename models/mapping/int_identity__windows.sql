-- One row for each run of one person on a shared alias. merged_id is null where that person was erased.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders(['identity__user_aliases', 'int_identity__sightings', 'int_identity__set_times']) %}
{%- set aliases = identity_resolution._ref('identity__user_aliases') %}
{%- set sightings = identity_resolution._ref('int_identity__sightings') %}
{%- set by_time = 'over (partition by alias_key order by seen_at)' %}

with people as (
    select distinct
        aliases._person_key as person_key,
        aliases.merged_id,
        aliases.canonical_alias,
        {{ identity_resolution._account_id('aliases', settings) }} as account_id
    from {{ aliases }} as aliases
    where aliases._person_key in (select sightings.person_key from {{ sightings }} as sightings)
),

people_counts as (
    select
        alias_key,
        {{ 'count(distinct person_key) > ' ~ settings.public_above if settings.public_above else 'false' }} as is_public
    from {{ sightings }}
    group by alias_key
),

timed as (
    select
        sightings.alias_key,
        set_times.seen_at,
        sightings.person_key,
        coalesce(people.merged_id, '') as merged_id
    from {{ sightings }} as sightings
    inner join {{ identity_resolution._ref('int_identity__set_times') }} as set_times on sightings.set_key = set_times.set_key
    left join people on sightings.person_key = people.person_key
),

instants as (
    {{ identity_resolution._first_rows('timed', ['alias_key', 'seen_at'], ['merged_id', 'person_key'], ['person_key']) }}
),

sequenced as (
    select
        alias_key,
        seen_at,
        person_key,
        lag(person_key) {{ by_time }} as previous_person_key,
        lag(seen_at) {{ by_time }} as previous_seen_at,
        max(seen_at) over (partition by alias_key) as last_seen_at
    from instants
),

runs as (
    select
        sequenced.*,
        people_counts.is_public,
        case
            when sequenced.previous_seen_at is null and not people_counts.is_public then {{ identity_resolution._start_of_time() }}
            else greatest(
                {{ identity_resolution._add_minutes('sequenced.seen_at', -settings.lookback_minutes) }},
                coalesce(sequenced.previous_seen_at, {{ identity_resolution._start_of_time() }})
            )
        end as from_timestamp
    from sequenced
    inner join people_counts on sequenced.alias_key = people_counts.alias_key
    where sequenced.previous_person_key is null or sequenced.previous_person_key <> sequenced.person_key
),

windows as (
    select
        alias_key,
        person_key,
        is_public,
        from_timestamp,
        case
            when is_public then coalesce(lead(previous_seen_at) {{ by_time }}, last_seen_at)
            else coalesce(lead(from_timestamp) {{ by_time }}, {{ identity_resolution._end_of_time() }})
        end as to_timestamp
    from runs
)

select
    aliases.alias_id,
    aliases.alias_type,
    aliases.alias,
    people.merged_id,
    people.canonical_alias,
    people.account_id,
    windows.from_timestamp,
    windows.to_timestamp,
    windows.is_public,
    windows.alias_key
from windows
inner join {{ aliases }} as aliases on windows.alias_key = aliases._alias_key and aliases.is_shared
left join people on windows.person_key = people.person_key
{%- endif %}
