-- One row for each person with a trait, holding the value that each trait's policy picks.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.traits | length > 0) }}
{%- if identity_resolution._renders(['int_identity__sets', 'int_identity__too_common', 'identity__user_aliases', 'int_identity__trait_values']) %}
{%- set sources = settings.sources | selectattr('traits') | list %}
{%- set slots = range(1, sources | map(attribute='slots') | map('length') | max | default(1) + 1) | list %}
{%- set numbers = range(1, settings.traits | length + 1) | list %}

with tallies as (
    select * from {{ identity_resolution._ref('int_identity__trait_values') }}
    where {% for number in numbers %}trait_{{ number }} is not null{{ ' or ' if not loop.last }}{% endfor %}
),

trait_sets as (
    select * from {{ identity_resolution._ref('int_identity__sets') }}
    where set_key in (select tallies.set_key from tallies)
),

answers as (
    {{ identity_resolution._set_answers('trait_sets', slots, settings) }}
),

-- A time window is a guess at who held a shared device, too weak to give somebody a name or a plan.
candidates as (
    select
        answers.merged_id,
        {%- for number in numbers %}
        tallies.trait_{{ number }},
        {{ identity_resolution._as_text('tallies.trait_' ~ number) }} as text_{{ number }},
        {%- endfor %}
        case tallies.source_name
            {%- for entry in sources %}
            when {{ identity_resolution._literal(entry.name) }} then {{ entry.number }}
            {%- endfor %}
        end as source_number,
        tallies.row_count,
        tallies.first_seen_at,
        tallies.last_seen_at
    from tallies
    inner join answers on tallies.set_key = answers.set_key
    where
        answers.merged_id is not null
        {%- for slot in slots %}
        and answers.timed_{{ slot }} is null
        {%- endfor %}
),

counted as (
    select  -- noqa: layout.select_targets
        *
        {%- for policy in settings.traits.values() %}
        {%- if policy == 'most_frequent' %},
        sum(row_count) over (partition by merged_id, text_{{ loop.index }}) as frequency_{{ loop.index }}
        {%- endif %}
        {%- endfor %}
    from candidates
)

select distinct
    merged_id
    {%- for policy in settings.traits.values() %},
    first_value(trait_{{ loop.index }}) over (
        partition by merged_id
        order by
            case when trait_{{ loop.index }} is null then 1 else 0 end,
            {{ identity_resolution._trait_orders(loop.index)[policy] }},
            text_{{ loop.index }}
        rows between unbounded preceding and current row
    ) as trait_{{ loop.index }}
    {%- endfor %}
from counted
{%- endif %}
