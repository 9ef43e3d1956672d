-- One row for each set that shows an identified person on a shared alias.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders([
    'int_identity__sets', 'int_identity__override_links', 'int_identity__edges', 'int_identity__too_common',
    'int_identity__crowded', 'int_identity__walks', 'int_identity__suspects',
]) %}
{%- set suspects = identity_resolution._ref('int_identity__suspects') %}
{%- set walks = identity_resolution._ref('int_identity__walks') %}

with suspect_sets as (
    select
        set_key
        {%- for slot in settings.slots %},
        strength_{{ slot }},
        alias_key_{{ slot }}
        {%- endfor %}
    from {{ identity_resolution._ref('int_identity__sets') }}
    where can_link and (
        {%- for slot in settings.slots[1:] %}
        {{ identity_resolution._is_among('alias_key_' ~ slot, suspects) }} {{ 'or' if not loop.last }}
        {%- endfor %}
    )
),

members as (
    {%- for slot in settings.slots %}
    select
        set_key,
        {{ slot }} as slot,
        strength_{{ slot }} as strength,
        alias_key_{{ slot }} as alias_key
    from suspect_sets
    where alias_key_{{ slot }} is not null
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

uncrowded as (
    select * from members
    where
        {{ identity_resolution._is_not_in('members.alias_key', identity_resolution._ref('int_identity__crowded'), 'alias_key') }}
        and {{ identity_resolution._is_not_too_common('members.alias_key') }}
),

witnesses as (
    {{ identity_resolution._first_rows('uncrowded', ['set_key'], ['slot'], ['strength', 'alias_key']) }}
),

witnessed as (
    select
        members.alias_key,
        members.set_key,
        witnesses.strength,
        coalesce(walks.root_key, witnesses.alias_key) as person_key
    from members
    inner join {{ suspects }} as suspects on members.alias_key = suspects.alias_key
    inner join witnesses on members.set_key = witnesses.set_key
    left join {{ walks }} as walks on witnesses.alias_key = walks.alias_key
    {%- if settings.has_overrides %}
    left join {{ identity_resolution._ref('int_identity__override_links') }} as unlinks
        on witnesses.alias_key = unlinks.alias_key_1 and members.alias_key = unlinks.alias_key_2 and unlinks.action = 'unlink'
    {%- endif %}
    where witnesses.strength < members.strength {{ 'and unlinks.action is null' if settings.has_overrides }}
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
            select coalesce(walks.root_key, links.key_a)
            from {{ identity_resolution._standing_links(false) }} as links
            left join {{ walks }} as walks on links.key_a = walks.alias_key
            where links.strength_a < {{ settings.device_strength }}
        )
        {%- endif %}
)

select
    alias_key,
    set_key,
    person_key
from sightings
where is_shared
{%- endif %}
