-- One row for each combination of a set and trait values in a source, with how often and when it was seen.
-- Values are emptied, but no row is dropped: the next run's cutoff comes from the newest of them all.
{%- set settings = identity_resolution._settings() %}
{{ config(
    enabled=settings.traits | length > 0,
    meta={'identity_update': 'tallies', 'identity_rebuilt_by': identity_resolution._value_lists(settings)},
) }}
{%- if identity_resolution._renders(['int_identity__listed_values'], settings.sources | selectattr('traits') | list) %}
{%- set sources = [] %}
{%- for entry in settings.sources | selectattr('traits') %}
    {%- do sources.append(identity_resolution._opened(entry)) %}
{%- endfor %}
{%- set passed = identity_resolution._passed_through(sources, 'traits') %}

{%- for opened in sources %}
{%- set values = {} %}
{%- for name in settings.traits %}
    {%- if name in opened.traits %}
        {%- do values.update({'trait_' ~ loop.index: passed[name][opened.name]}) %}
    {%- endif %}
{%- endfor %}

select
    {{ identity_resolution._literal(opened.name) }} as source_name,
    {{ identity_resolution._set_key(opened, settings) }} as set_key,
    {%- for name in settings.traits %}
    {%- set column = 'trait_' ~ loop.index %}
    {%- if column in values %}
    case
        when not holds_erased and {{ identity_resolution._trimmed(identity_resolution._as_text(column)) }} <> '' then {{ column }}
    end as {{ column }},
    {%- else %}
    {{ passed[name][opened.name] }} as {{ column }},
    {%- endif %}
    {%- endfor %}
    {{ identity_resolution._tally_columns() | join(', ') }}
from (
    select
        *,
        {{ identity_resolution._holds_erased(opened, settings) }} as holds_erased
    from (
        {{ identity_resolution._tallied(opened, identity_resolution._raw_columns(opened) + ['can_link'] + values | list, values) }}
    ) as tallied
) as flagged
{{ 'union all' if not loop.last }}
{%- endfor %}
{%- endif %}
