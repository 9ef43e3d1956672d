-- One row for each alias that gained too many links of one type in a calendar month.
-- By the month, so that a loyal customer with years of cookies is kept.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}
{%- if identity_resolution._renders(['int_identity__sets', 'int_identity__override_links', 'int_identity__edges']) %}

-- Counting each alias's links is slow, and only those in a bucket that is over the limit can be over it themselves.
with full_buckets as (
    select bucket
    from {{ identity_resolution._limited_ends(settings) }} as ends
    group by bucket, most_links
    having count(*) > most_links
),

over_limit as (
    select alias_key
    from {{ identity_resolution._limited_ends(settings) }} as ends
    where bucket in (select full_buckets.bucket from full_buckets)
    group by alias_key, other_strength, most_links, {{ identity_resolution._month('first_seen_at') }}
    having count(*) > most_links
),

aliases as (
    select
        alias_key,
        strength,
        alias
    from {{ identity_resolution._members(settings, usable_only=true) }} as members
    where {{ identity_resolution._is_among('alias_key', 'over_limit') }}
    group by alias_key, strength, alias
    having count(case when status = 'allowed' then 1 end) = 0
)

select
    alias_key,
    {{ identity_resolution._alias_id('strength', 'alias', settings) }} as alias_id
from aliases
{%- endif %}
