-- One row for each source row that could be a sighting. Any device may become shared later, and
-- its windows then need its whole history, which is kept here so that no source is read twice.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on, meta={'identity_update': 'rows'}, **identity_resolution._layout(['set_key'], time='_loaded_at')) }}
{%- set sighting_sources = [] %}
{%- for entry in settings.sources if entry.timestamp and entry.slots[0].type != entry.slots[-1].type %}
    {%- do sighting_sources.append(entry) %}
{%- endfor %}
{%- if identity_resolution._renders([], sighting_sources) %}

select
    {{ identity_resolution._null_text() }} as source_name,
    {{ identity_resolution._hash([0]) }} as set_key,
    {{ identity_resolution._timestamp(none) }} as seen_at,
    {{ identity_resolution._timestamp(none) }} as _loaded_at
from (select 1 as one) as no_rows
where false
{%- for entry in sighting_sources %}

union all

select
    {{ identity_resolution._literal(entry.name) }} as source_name,
    {{ identity_resolution._set_key(entry, settings) }} as set_key,
    seen_at,
    loaded_at as _loaded_at
from {{ identity_resolution._source_rows(identity_resolution._opened(entry)) }} as source_rows
where
    can_link
    and seen_at is not null
    and {% for raw in identity_resolution._raw_columns(entry) -%}
        case when {{ raw }} is null then 0 else 1 end {{ '+ ' if not loop.last }}
    {%- endfor %}> 1
{%- endfor %}
{%- endif %}
