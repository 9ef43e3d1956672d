-- One row for each person in the history of ids, with a digest of what a sync sends: their aliases, traits, contact
-- points, household, company and existing id. It remembers: updated_at moves only if the digest differs.
-- A lone device with no trait is *bare*, as a visitor is.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('memory')) }}

with entries as (
    select
        alias_id,
        changed_at
    from {{ ref('identity_resolution', 'int_identity__id_history').render() }}
    where entry_type = 'alias' and ended_at is null and alias_id = merged_id and not is_identified
),

parts as (
    select
        person_key,
        min(merged_id) as merged_id,
        {{ identity_resolution._checksum(['alias_id', identity_resolution._castable_flag('is_shared'), 'canonical_alias']) }} as digest,
        count(*) = 1 and not {{ identity_resolution._any('is_identified or is_shared') }} as is_bare
    from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
    group by person_key
    {%- if settings.traits %}
    {%- set typed = identity_resolution._typed_columns('select * from ' ~ ref('identity_resolution', 'int_identity__traits').render()) %}

    -- A null adds nothing, so a new trait moves only those who have it.
    union all
    select
        person_key,
        {{ identity_resolution._null_text() }} as merged_id,
        {%- for name in settings.traits %}
        {%- set values = [identity_resolution._literal(name), identity_resolution._as_text('trait_' ~ name, typed.get('trait_' ~ name))] %}
        {{ '+ ' if not loop.first }}coalesce({{ identity_resolution._checksum(values, 'trait_' ~ name ~ ' is not null') }}, 0)
        {%- endfor %} as digest,
        false as is_bare
    from {{ ref('identity_resolution', 'int_identity__traits').render() }}
    group by person_key
    {%- endif %}
    {%- if settings.has_contact_points %}

    union all
    select
        person_key,
        {{ identity_resolution._null_text() }} as merged_id,
        {%- set consent_at = identity_resolution._epoch_microseconds('consent_at') %}
        {%- set flags = [identity_resolution._castable_flag('is_usable'), identity_resolution._castable_flag('is_best')] %}
        {{ identity_resolution._checksum(['alias_id', 'address', 'consent', consent_at] + flags) }}
        + count(case when is_undeliverable then 1 end) as digest,
        false as is_bare
    from {{ ref('identity_resolution', 'int_identity__contact_points').render() }}
    group by person_key
    {%- endif %}
    {%- for is_on, name, person, column, condition in [
        (settings.has_households, 'int_identity__residents', 'person_key', 'household_id', 'true'),
        (settings.has_companies, 'int_identity__employees', 'merged_id', 'company_id', 'true'),
        (settings.existing_ids, 'identity__existing_ids', 'merged_id', 'existing_id', 'is_kept and existing_id <> merged_id'),
    ] if is_on %}

    union all
    select
        {%- if person == 'merged_id' %}
        {{ identity_resolution._key(['merged_id'], settings) }} as person_key,
        merged_id,
        {%- else %}
        person_key,
        {{ identity_resolution._null_text() }} as merged_id,
        {%- endif %}
        {{ identity_resolution._checksum([column]) }} as digest,
        false as is_bare
    from {{ ref('identity_resolution', name).render() }}
    where {{ condition }}
    group by {{ person }}
    {%- endfor %}
),

linked as (
    select
        max(parts.merged_id) as merged_id,
        {{ identity_resolution._big('sum(parts.digest)') }} as digest,
        not {{ identity_resolution._any('not parts.is_bare') }} as is_bare
    from parts
    group by parts.person_key
    having count(parts.merged_id) > 0
),

-- An entry that has no person in the graph is a visitor's.
persons as (
    select
        coalesce(linked.merged_id, entries.alias_id) as merged_id,
        case when not linked.is_bare then linked.digest else 0 end as digest,
        case when coalesce(linked.is_bare, true) then entries.changed_at end as bare_since
    from linked
    full join entries on linked.merged_id = entries.alias_id
),

last_run as (
    {%- if identity_resolution._has_own_table() %}
    select * from {{ this }}
    {%- else %}
    select
        merged_id,
        digest,
        bare_since as updated_at
    from persons
    where false
    {%- endif %}
)

select
    persons.merged_id,
    persons.digest,
    coalesce(
        case when last_run.merged_id is null then persons.bare_since when last_run.digest = persons.digest then last_run.updated_at end,
        {{ identity_resolution._run_time() }}
    ) as updated_at
from persons
left join last_run on persons.merged_id = last_run.merged_id
where {{ 'false' if identity_resolution._is_trial() else 'true' }}
