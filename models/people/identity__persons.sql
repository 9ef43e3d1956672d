-- One row for each person, with their counts and traits.
{%- set settings = identity_resolution._settings() %}
{#- A trait can change while its person's aliases do not. #}
{{ config(
    enabled=settings.is_on,
    meta={
        'identity_update': 'listed',
        'identity_listed_by': '_person_key',
        'identity_follows': none if settings.traits else identity_resolution._followed('identity__user_aliases', settings.sources),
    },
) }}

with persons as (
    select
        merged_id,
        canonical_alias,
        canonical_alias_type,
        is_identified,
        _person_key,
        count(*) as alias_count,
        count(
            case when {{ identity_resolution._type_strength('alias_type', settings) }} >= {{ settings.device_strength }} then 1 end
        ) as device_count,
        count(case when is_shared then 1 end) as shared_alias_count,
        -- A shared alias's times may be those of somebody else's visits.
        min(case when not is_shared then first_seen_at end) as first_seen_at,
        max(case when not is_shared then last_seen_at end) as last_seen_at
    from {{ identity_resolution._ref('identity__user_aliases') }}
    where true {{ identity_resolution._wanted_marker() }}
    group by merged_id, canonical_alias, canonical_alias_type, is_identified, _person_key
)

select
    persons.merged_id,
    persons.canonical_alias,
    persons.canonical_alias_type,
    {{ identity_resolution._account_id('persons', settings) }} as account_id,
    persons.is_identified,
    persons.alias_count,
    persons.device_count,
    persons.shared_alias_count,
    persons.first_seen_at,
    persons.last_seen_at,
    {%- for name in settings.traits %}
    traits.trait_{{ loop.index }} as {{ identity_resolution._output_name(name) }},
    {%- endfor %}
    persons._person_key
from persons
{%- if settings.traits %}
left join {{ identity_resolution._ref('int_identity__traits') }} as traits on persons.merged_id = traits.merged_id
{%- endif %}
