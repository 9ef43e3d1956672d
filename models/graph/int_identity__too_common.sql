-- One row for each alias that gained too many links of one type in a calendar month.
-- By the month, so that a loyal customer with years of cookies is kept.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}

with ends as (
    {%- for near, far in [('a', 'b'), ('b', 'a')] %}
    select
        key_{{ near }} as alias_key,
        strength_{{ far }} as other_strength,
        first_seen_at,
        case
            when strength_{{ far }} >= {{ settings.device_strength }} then {{ settings.max_devices_per_alias }}
            when strength_{{ near }} < {{ settings.device_strength }} then {{ settings.max_links_per_alias }}
        end as most_links
    from {{ identity_resolution._ref('int_identity__edges') }}
    where not is_unlinked
    {{ 'union all' if loop.first }}
    {%- endfor %}
),

over_limit as (
    select alias_key
    from ends
    where most_links > 0
    group by alias_key, other_strength, most_links, {{ identity_resolution._month('first_seen_at') }}
    having count(*) > most_links
),

aliases as (
    select
        alias_key,
        strength,
        alias
    from {{ identity_resolution._members(settings, usable_only=true) }} as members
    where alias_key in (select over_limit.alias_key from over_limit)
    group by alias_key, strength, alias
    having count(case when status = 'allowed' then 1 end) = 0
)

select
    alias_key,
    {{ identity_resolution._alias_id('strength', 'alias', settings) }} as alias_id
from aliases
