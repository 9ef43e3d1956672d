-- At least one row for each user id and cookie in each source, to tell which of the two an alias call's previous_id is.
-- It is stored so that this takes no second look at old rows.
{%- set settings = identity_resolution._settings() %}
{%- set types = settings.sources | map(attribute='reader.id_types') | select | sum(start=[]) %}
{{ config(enabled=types | length > 0, meta={'identity_update': 'rows'}) }}

{%- for entry in settings.sources if entry.slots | selectattr('type', 'in', types) | list %}
{%- set source = identity_resolution._opened(entry, {'previous_id': none} if entry.reader.id_types else {}) %}
{%- for slot in source.slots if slot.type in types %}
select
    {{ identity_resolution._literal(source.name) }} as source_name,
    {{ identity_resolution._known_id('raw_1', slot.type) }} as entry,
    min(loaded_at) as _loaded_at
from {{ identity_resolution._source_rows(dict(source, slots=[slot])) }} as source_rows
where raw_1 is not null
group by raw_1
{{ 'union all' if not loop.last }}
{%- endfor %}
{{ 'union all' if not loop.last }}
{%- endfor %}
