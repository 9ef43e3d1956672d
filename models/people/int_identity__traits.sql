-- One row for each person with a trait, holding the value that each trait's policy picks.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.traits)) }}
{%- set details = ref('identity_resolution', 'int_identity__details').render() %}
{%- set typed = identity_resolution._typed_columns('select * from ' ~ details) if settings.traits %}
{%- set latest = 'last_seen_at desc nulls last, source_number' %}

{#- Each trait sorts all the rows that it is read with, so those that events have are read apart from the others. #}
{%- set on_events = settings.event_sources | map(attribute='traits') | map('list') | sum(start=[]) %}
{%- set parts = {} %}
{%- for name, trait in settings.traits.items() %}
    {%- do parts.setdefault('of_events' if trait.group | select('in', on_events) | list else 'of_records', {}).update({name: trait}) %}
{%- endfor %}

-- A time window is a guess at who held a shared device, too weak to give somebody a name or a plan.
with owners as (
    select
        set_key,
        {{ identity_resolution._key(['merged_id'], settings) }} as person_key
    from {{ ref('identity_resolution', 'int_identity__answers').render() }}
    where merged_id is not null and not is_timed
)
{%- for part, traits in parts.items() %}
{%- set values = 'trait_%s, text_%s' | format(traits | join(', trait_'), traits | join(', text_')) %},

rows_{{ part }} as (
    select
        owners.person_key,
        {%- for name in traits %}
        details.trait_{{ name }},
        {{ identity_resolution._as_text('details.trait_' ~ name, typed.get('trait_' ~ name)) }} as text_{{ name }},
        {%- endfor %}
        {{ identity_resolution._source_number('details.source_name', settings) }} as source_number,
        {{ identity_resolution._trusted_time('details.seen_at') }} as seen_at
    from {{ details }} as details
    inner join owners on details.set_key = owners.set_key
    where details.trait_{{ traits | join(' is not null or details.trait_') }} is not null
),

candidates_{{ part }} as (
    select
        person_key,
        source_number,
        {{ values }},
        {%- for name, trait in traits.items() if trait.policy == 'most_frequent' and name == trait.group[0] %}
        sum(count(*)) over (partition by person_key, text_{{ trait.group | join(', text_') }}) as count_{{ name }},
        {%- endfor %}
        min(seen_at) as first_seen_at,
        max(seen_at) as last_seen_at
    from rows_{{ part }}
    group by person_key, source_number, {{ values }}
),

-- A trait in no group is a group of one. A row with the group's first trait comes before one with only others.
{{ part }} as (
    select distinct
        person_key
        {%- for name, trait in traits.items() %},
        first_value(trait_{{ name }}) over (
            partition by person_key
            order by
                case {%- for fellow in trait.group %} when trait_{{ fellow }} is not null then {{ 0 if loop.first else 1 }}{% endfor %} else 2 end,
                {{ {
                    'latest': latest,
                    'earliest': 'first_seen_at asc nulls last, source_number',
                    'most_frequent': 'count_' ~ trait.group[0] ~ ' desc, ' ~ latest,
                    'source_order': 'source_number, last_seen_at desc nulls last',
                }[trait.policy] }}
                {%- for fellow in trait.group %}, text_{{ fellow }} nulls last{% endfor %}
            rows between unbounded preceding and current row
        ) as trait_{{ name }}
        {%- endfor %}
    from candidates_{{ part }}
)
{%- endfor %}

select
    {{ 'coalesce(of_events.person_key, of_records.person_key) as ' if parts | length > 1 }}person_key,
    trait_{{ settings.traits | join(', trait_') }}
from {{ 'of_events full join of_records on of_events.person_key = of_records.person_key' if parts | length > 1 else parts | join }}
