{% macro _source_relation(entry) %}
    {% do return(ref(entry.model[0], entry.model[1]) if entry.model else source(entry.source[0], entry.source[1])) %}
{% endmacro %}


{#- A source with its table looked up: `relation`, `table_columns`, and `fields` for its plain settings.
    A preset is filled in again, now that the columns are known, with any `changes` to the user's keys. -#}
{% macro _opened(entry, changes={}) %}
    {% set relation = identity_resolution._source_relation(entry) %}
    {% set columns = identity_resolution._table_columns(relation) %}
    {% set source = entry if not entry.preset else dict(entry, **identity_resolution._source(
        dict(entry.preset.given, **changes), entry.preset.settings, {'relation': relation, 'columns': columns, 'number': entry.number}
    )) %}
    {% set fields = {} %}
    {% for key in ['event_id', 'session_id', 'where', 'link_where'] if source[key] %}
        {% do fields.update({key: identity_resolution._field(source.label ~ ': ' ~ key, source[key], columns)}) %}
    {% endfor %}
    {% for key in ['timestamp', 'loaded_at'] if source[key] %}
        {% do fields.update({key: identity_resolution._time_field(source.label ~ ': ' ~ key, source[key], columns)}) %}
    {% endfor %}
    {% for key, type in source.reader.get('types', {}).items() %}
        {% do fields[key].update({'column': {'dtype': type}, 'utc': fields[key].sql}) %}
    {% endfor %}
    {% do return(dict(source, relation=relation, table_columns=columns, fields=fields)) %}
{% endmacro %}


{#- Each slot's value as text. -#}
{% macro _raw_values(setting, slots, columns) %}
    {% set values = [] %}
    {% for slot in slots %}
        {% set field = identity_resolution._field(setting ~ '.' ~ slot.type.name, slot.expression, columns) %}
        {% do values.append(identity_resolution._as_text(field.sql, field.column)) %}
    {% endfor %}
    {% do return(values) %}
{% endmacro %}


{#-
    The one way in which an opened source is read: raw_N for each of its slots, can_link, seen_at, loaded_at,
    and `more`, a mapping from name to SQL. An incremental run puts its filter in place of the marker.
-#}
{% macro _source_rows(source, more={}) -%}
    {%- set fields = source.fields -%}
    {%- set no_time = identity_resolution._timestamp(none) -%}
    (
        select
            {%- for value in identity_resolution._raw_values(source.label ~ ': identifiers', source.slots, source.table_columns) %}
            {{ value }} as raw_{{ loop.index }},
            {%- endfor %}
            {%- for name, expression in more.items() %}
            {{ expression }} as {{ name }},
            {%- endfor %}
            {{ 'coalesce(' ~ fields.link_where.sql ~ ', false)' if fields.link_where else 'true' }} as can_link,
            {{ identity_resolution._known_time(fields.timestamp.utc) if fields.timestamp else no_time }} as seen_at,
            {{ fields.loaded_at.utc if fields.loaded_at else no_time }} as loaded_at
        from {{ source.reader.rows or source.relation }}
        where {{ fields['where'].sql if fields['where'] else 'true' }} {{ 'and ' ~ source.reader.filter if source.reader.filter }}
            {{ identity_resolution._unread_marker(source) }}
    )
{%- endmacro %}


{% macro _raw_columns(source) %}
    {% set columns = [] %}
    {% for slot in source.slots %}
        {% do columns.append('raw_' ~ loop.index) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}


{#- The key of a row's set, from the columns of _source_rows. -#}
{% macro _set_key(source, settings) -%}
    {{ identity_resolution._key(
        [identity_resolution._literal(source.name)]
        + (['can_link'] if source.link_where else [])
        + identity_resolution._raw_columns(source),
        settings
    ) }}
{%- endmacro %}


{#- For each slot, the types that it holds in any of the sources. -#}
{% macro _slot_types(sources, slots) %}
    {% set slot_types = [] %}
    {% for slot in slots %}
        {% do slot_types.append(
            sources | map(attribute='slots') | map(attribute=slot - 1) | select | map(attribute='type') | unique(attribute='strength') | list
        ) %}
    {% endfor %}
    {% do return(slot_types) %}
{% endmacro %}
