-- One row for each alias, with the person that it belongs to.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on, meta={'identity_unique': '_alias_key'}, **identity_resolution._layout(['alias_id'])) }}
{%- set links = identity_resolution._standing_links(settings.has_merges) %}

with aliases as (
    select
        alias_key,
        strength,
        alias,
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at,
        {{ "max(case when status = 'erased' then 1 else 0 end)" if settings.has_overrides else 0 }} as erased
    from {{ identity_resolution._members(settings) }} as members
    where alias_key is not null and {{ identity_resolution._is_not_too_common('members.alias_key') }}
    group by alias_key, strength, alias
),

account_counts as (
    select
        key_b as alias_key,
        {{ 'count(distinct node_a)' if settings.has_merges else 'count(*)' }} as account_count
    from (
        select key_b, node_a from {{ links }} as links
        where strength_a = 0
        {%- if settings.has_merges %}
        union all
        select key_a, node_a from {{ links }} as links
        where strength_b = 0
        {%- endif %}
    ) as account_links
    group by key_b
),

shared as (
    select distinct alias_key from {{ identity_resolution._ref('int_identity__sightings') }}
),

clustered as (
    select
        aliases.*,
        coalesce(walks.root_key, aliases.alias_key) as person_key,
        shared.alias_key is not null as is_shared
    from aliases
    left join {{ identity_resolution._ref('int_identity__walks') }} as walks on aliases.alias_key = walks.alias_key
    left join shared on aliases.alias_key = shared.alias_key
),

canonical as (
    {{ identity_resolution._first_rows(
        'clustered',
        ['person_key'],
        (['erased'] if settings.has_overrides else [])
        + ['strength', 'coalesce(first_seen_at, ' ~ identity_resolution._end_of_time() ~ ')', 'alias'],
        ['strength', 'alias'],
    ) }}
),

people as (
    select
        person_key,
        strength,
        alias,
        {{ identity_resolution._alias_id('strength', 'alias', settings) }} as merged_id
    from canonical
    {%- if settings.has_overrides %}
    -- A person is erased with the last of their own aliases of the strongest type. What they shared stands alone.
    where not exists (
        select 1 from (
            select person_key
            from clustered
            where erased = 1 or not is_shared
            group by person_key
            having mod(min(2 * strength + erased), 2) = 1
        ) as erased_people
        where erased_people.person_key = canonical.person_key
    )
    {%- endif %}
    {{ identity_resolution._fence() }}
)

{%- set alias_id = identity_resolution._alias_id('clustered.strength', 'clustered.alias', settings) %}

select
    {{ alias_id }} as alias_id,
    {{ identity_resolution._type_name('clustered.strength', settings) }} as alias_type,
    clustered.alias,
    coalesce(people.merged_id, {{ alias_id }}) as merged_id,
    coalesce(people.alias, clustered.alias) as canonical_alias,
    {{ identity_resolution._type_name('coalesce(people.strength, clustered.strength)', settings) }} as canonical_alias_type,
    coalesce(people.strength, clustered.strength) < {{ settings.device_strength }} as is_identified,
    clustered.is_shared,
    coalesce(account_counts.account_count, 0) as account_count,
    clustered.first_seen_at,
    clustered.last_seen_at,
    clustered.alias_key as _alias_key,
    people.person_key as _person_key
from clustered
left join people on clustered.person_key = people.person_key
left join account_counts on clustered.alias_key = account_counts.alias_key
where clustered.erased = 0
