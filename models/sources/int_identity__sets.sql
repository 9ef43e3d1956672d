-- One row for each distinct combination of identifier values in a source: a "set".
-- Sources are grouped first, so each value is cleaned once for each set and not once for each event.
{%- set settings = identity_resolution._settings() %}
{{ config(
    enabled=settings.is_on,
    meta={'identity_update': 'sets', 'identity_unique': 'set_key', 'identity_rebuilt_by': identity_resolution._value_lists(settings)},
    **identity_resolution._layout(['set_key'])
) }}
{%- do identity_resolution._check_tables_exist(settings) if settings.is_on and not execute %}
{%- if identity_resolution._renders(['identity__placeholders', 'int_identity__listed_values'], settings.sources) %}
{%- set tallies = identity_resolution._tally_columns() %}

with raw_sets as (
    {%- for entry in settings.sources %}
    {%- set opened = identity_resolution._opened(entry) %}
    select
        {{ identity_resolution._literal(entry.name) }} as source_name,
        {{ identity_resolution._set_key(entry, settings) }} as set_key,
        can_link,
        {%- for slot in settings.slots %}
        {%- if slot <= entry.slots | length %}
        {{ entry.slots[slot - 1].type.strength }} as strength_{{ slot }},
        raw_{{ slot }},
        {%- else %}
        -1 as strength_{{ slot }},
        {{ identity_resolution._null_text() }} as raw_{{ slot }},
        {%- endif %}
        {%- endfor %}
        {{ tallies | join(', ') }}
    from ({{ identity_resolution._tallied(opened, identity_resolution._raw_columns(entry) + ['can_link']) }}) as tallied
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

sets as (
    {{ identity_resolution._cleaned(
        'raw_sets',
        ['source_name', 'set_key', 'can_link'] + tallies,
        identity_resolution._slot_types(settings.sources, settings.slots),
        settings,
    ) }}
)

select * from sets
{%- endif %}
