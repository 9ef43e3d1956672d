-- One row for each set that shows an identified person on a shared alias.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- set walks = identity_resolution._ref('int_identity__walks') %}
{%- set members = identity_resolution._members(settings) %}
{%- set links_down %}
    (
        select
            links.key_b,
            links.strength_a,
            coalesce(walks.root_key, links.key_a) as person_key
        from {{ identity_resolution._standing_links(false) }} as links
        left join {{ walks }} as walks on links.key_a = walks.alias_key
        where links.strength_a < links.strength_b
    )
{%- endset %}

-- Only an alias that is linked to two people can be shared, and few are.
with suspects as (
    select key_b as alias_key
    from {{ links_down }} as links_down
    group by key_b
    having min(person_key) <> max(person_key)
),

suspect_members as (
    select
        set_key,
        strength,
        alias_key
    from {{ members }} as members
    where can_link and alias_key in (select suspects.alias_key from suspects)
),

uncrowded as (
    select
        members.set_key,
        members.slot,
        members.strength,
        members.alias_key
    from {{ members }} as members
    left join {{ identity_resolution._ref('int_identity__crowded') }} as crowded on members.alias_key = crowded.alias_key
    where
        members.set_key in (select suspect_members.set_key from suspect_members)
        and members.alias_key is not null
        and crowded.alias_key is null
        and {{ identity_resolution._is_not_too_common('members.alias_key') }}
),

witnesses as (
    {{ identity_resolution._first_rows('uncrowded', ['set_key'], ['slot'], ['strength', 'alias_key']) }}
),

witnessed as (
    select
        suspect_members.alias_key,
        suspect_members.set_key,
        witnesses.strength,
        coalesce(walks.root_key, witnesses.alias_key) as person_key
    from suspect_members
    inner join witnesses on suspect_members.set_key = witnesses.set_key
    left join {{ walks }} as walks on witnesses.alias_key = walks.alias_key
    {%- if settings.has_overrides %}
    left join {{ identity_resolution._ref('int_identity__override_links') }} as unlinks
        on witnesses.alias_key = unlinks.alias_key_1 and suspect_members.alias_key = unlinks.alias_key_2 and unlinks.action = 'unlink'
    {%- endif %}
    where witnesses.strength < suspect_members.strength {{ 'and unlinks.action is null' if settings.has_overrides }}
),

sightings as (
    select
        alias_key,
        set_key,
        person_key,
        min(person_key) over (partition by alias_key) <> max(person_key) over (partition by alias_key) as is_shared
    from witnessed
    where
        strength < {{ settings.device_strength }}
        {%- if settings.has_device_pairs %}
        or person_key in (
            select links_down.person_key from {{ links_down }} as links_down
            where links_down.strength_a < {{ settings.device_strength }}
        )
        {%- endif %}
)

select
    alias_key,
    set_key,
    person_key
from sightings
where is_shared
