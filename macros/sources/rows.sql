{% macro _source_relation(entry) %}
    {% do return(ref(entry.model[0], entry.model[1]) if entry.model else source(entry.source[0], entry.source[1])) %}
{% endmacro %}


{#- The sources with their tables looked up. -#}
{% macro _opened_sources(entries) %}
    {% set sources = [] %}
    {% for entry in entries %}
        {% do sources.append(identity_resolution._opened(entry)) %}
    {% endfor %}
    {% do return(sources) %}
{% endmacro %}


{#- A source with `relation`, `table_columns`, and `fields` for its plain settings. A preset is filled in again, now that the columns are known. -#}
{% macro _opened(entry) %}
    {% set relation = identity_resolution._source_relation(entry) %}
    {% set known = identity_resolution._memo('columns') if identity_resolution._is_building() else {} %}
    {% if entry.name not in known %}
        {% do known.update({entry.name: identity_resolution._table_columns(relation)}) %}
    {% endif %}
    {% set columns = known[entry.name] %}
    {#- dbt 2 shows a sample only by the filter that it puts around a table. -#}
    {% if identity_resolution._is_building() and relation | string != relation.render() and not identity_resolution._is_trial() %}
        {% do identity_resolution._fail(
            "dbt shows only a sample of the source '" ~ entry.name ~ "', which would be stored as all of it. Leave out --sample, or add --exclude identity_resolution."
        ) %}
    {% endif %}
    {% set source = entry if not entry.preset else dict(entry, **identity_resolution._source(
        entry.preset.given, entry.preset.settings, {'relation': relation, 'columns': columns}
    )) %}

    {% if source.namespace in columns | map('lower') | list %}
        {% do identity_resolution._bad_setting(
            source.label ~ ': namespace', source.namespace,
            'That is a column of the table, and a namespace is one fixed name. To keep each value of the column apart, write tenant: ' ~ source.namespace
            ~ '. Otherwise choose another name.'
        ) %}
    {% endif %}
    {% set is_region_code = source.phone_region and identity_resolution._is_region_code(source.phone_region, columns) %}
    {% set fields = {} %}
    {% for key in ['where', 'link_where'] if source[key] %}
        {% do fields.update({key: identity_resolution._condition(source.label ~ ': ' ~ key, source[key], columns)}) %}
    {% endfor %}
    {% for key in ['event_id', 'session_id'] + ([] if is_region_code else ['phone_region']) if source[key] %}
        {% do fields.update({key: identity_resolution._field(source.label ~ ': ' ~ key, source[key], columns)}) %}
    {% endfor %}
    {% for key in ['timestamp', 'loaded_at'] if source[key] %}
        {% do fields.update({key: identity_resolution._time_field(source.label ~ ': ' ~ key, source[key], columns)}) %}
    {% endfor %}
    {% for key, type in source.reader.get('types', {}).items() %}
        {% do fields[key].update({'column': {'dtype': type}, 'utc': fields[key].sql}) %}
    {% endfor %}
    {% set partitions = identity_resolution._memo('partitions') if columns and identity_resolution._is_building() and not flags.EMPTY else {entry.name: []} %}
    {% if entry.name not in partitions %}
        {% do partitions.update({entry.name: identity_resolution._every_partition(relation, fields.values() | selectattr('utc') | list)}) %}
    {% endif %}
    {% do return(dict(
        source, relation=relation, every_partition=partitions[entry.name], table_columns=columns, fields=fields,
        tenant_sql=identity_resolution._tenant_of(source.label ~ ': tenant', source.tenant, columns),
        region_code=identity_resolution._phone_region(source.label ~ ': phone_region', source.phone_region) if is_region_code and execute else none,
    )) %}
{% endmacro %}


{#- A phone_region is a code such as GB, unless the table has a column of that name. -#}
{% macro _is_region_code(text, columns) %}
    {% do return(modules.re.fullmatch('[A-Za-z]{2}', text | trim) and text | trim | lower not in columns | map('lower') | list) %}
{% endmacro %}


{#- Each slot's value as text, by the name of its column: raw_1 and so on. Given the SQL of a `tenant`, it follows, and a row with none has no value. -#}
{% macro _raw_values(setting, slots, columns, tenant=none) %}
    {% set values = {} %}
    {% for slot in slots %}
        {% set field = identity_resolution._field(setting ~ '.' ~ slot.given, slot.expression, columns) %}
        {% set text = identity_resolution._as_text(field.sql, field.column) %}
        {% do values.update({'raw_' ~ loop.index: 'case when ' ~ tenant ~ ' is not null then ' ~ text ~ ' end' if tenant else text}) %}
    {% endfor %}
    {% do return(dict(values, tenant=tenant) if tenant and values else values) %}
{% endmacro %}


{#- One of a source's settings as text. -#}
{% macro _text_of(source, key) -%}
    {{ identity_resolution._as_text(source.fields[key].sql, source.fields[key].column) if key in source.fields else identity_resolution._null_text() }}
{%- endmacro %}


{#- The columns that make a row's *set*: its raw identifiers, and what bears on how they are read. -#}
{% macro _set_columns(source) %}
    {% do return(dict(
        identity_resolution._raw_values(source.label ~ ': identifiers', source.slots, source.table_columns, source.tenant_sql),
        can_link='false' if 'score' in source.match else 'coalesce(' ~ source.fields.link_where.sql ~ ', false)' if source.link_where else 'true',
        region=identity_resolution._text_of(source, 'phone_region'),
    )) %}
{% endmacro %}


{#- What a set's key is made of, from those columns. -#}
{% macro _set_parts(source) %}
    {% set parts = [identity_resolution._literal(([source.name] + source.slots | map(attribute='given') | list) | join(' '))] %}
    {% for slot in source.slots %}
        {% do parts.append('raw_' ~ loop.index) %}
    {% endfor %}
    {% do return(parts + identity_resolution._tenant_column() + ([identity_resolution._castable_flag('can_link')] if source.link_where else []) + (['region'] if 'phone_region' in source.fields else [])) %}
{% endmacro %}


{% macro _loaded_at(source) -%}
    {{ identity_resolution._known_time(source.fields.loaded_at.utc) if source.loaded_at else identity_resolution._timestamp(none) }}
{%- endmacro %}


{% macro _seen_at(source) -%}
    {{ identity_resolution._known_time(source.fields.timestamp.utc) if source.timestamp else identity_resolution._timestamp(none) }}
{%- endmacro %}


{% macro _source_name(source) -%}
    cast({{ identity_resolution._literal(source.name) }} as {{ dbt.type_string() }})
{%- endmacro %}


{#- A source's `columns`, `traits` or `match` as {prefix and name: _field}. -#}
{% macro _passed_fields(source, key, prefix) %}
    {% set fields = {} %}
    {% for name, text in source[key].items() %}
        {% do fields.update({prefix ~ name: identity_resolution._field(source.label ~ ': ' ~ key, text, source.table_columns)}) %}
    {% endfor %}
    {% do return(fields) %}
{% endmacro %}


{#-
    The one way in which an opened source is read. `columns` maps names to SQL, and `due_days` are as _due_days gives
    them. Day tables are counted free of charge only while no column is read, so `is_count` leaves out their `where`.
    `once` leaves out the copies of a message, where the table has any.
-#}
{% macro _source_rows(source, columns, due_days=none, is_count=false, once=false) -%}
    {%- set days = none if due_days is none else due_days.get(source.name, []) -%}
    {%- set has_copies = once and source.reader.message_id -%}
    {%- set parsed_times = [] -%}
    {%- for field in source.fields.values() if field.utc and not (field.column and identity_resolution._type_family(field.column) == 'time') -%}
        {%- do parsed_times.append(field) -%}
    {%- endfor -%}
    (
        select
            {%- for name, expression in columns.items() %}
            {{ expression }} as {{ name }}{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ source.reader.rows or source.relation }}
        where
            {{ source.fields['where'].sql if source['where'] and not (is_count and source.reader.day_tables) else 'true' }}
            {%- for condition in ([source.reader.filter] + source.every_partition) | select %}
            and {{ condition }}
            {%- endfor %}
            {%- if source.reader.is_wildcard %}
            and {{ identity_resolution._is_best_table_of_day(source, days) }}
            {%- endif %}
            {%- if days is not none %}
            and {{ identity_resolution._was_loaded_on(source, identity_resolution._with_week_before(days) if has_copies else days) }}
            {%- endif %}
        {%- if has_copies %}
        {{ identity_resolution._without_copies(source, days) }}
        {%- endif %}
        {{ identity_resolution._fence() if parsed_times }}
    )
{%- endmacro %}


{#- One row for each raw value of each set. `sets` has raw_N for each slot and any tenant, and `kept` maps other columns to SQL. A set with no value gets one row. -#}
{% macro _unpivoted(sets, slots, kept) -%}
    select * from (
        select
            {%- for name, expression in kept.items() %}
            {{ expression }} as {{ name }},
            {%- endfor %}
            {{ identity_resolution._tenant() }}
            case slot {%- for slot in slots %} when {{ loop.index }} then raw_{{ loop.index }}{% endfor %} end as raw_text,
            slot = 1 {%- for slot in slots %} and raw_{{ loop.index }} is null{% endfor %} as is_empty
        from {{ sets }} as sets
        cross join ({% for slot in slots %}select {{ loop.index }} as slot{{ ' union all ' if not loop.last }}{% endfor %}) as slots
    ) as unpivoted
    where raw_text is not null or is_empty
{%- endmacro %}


{#- Inside _unpivoted, the text that goes with the row's slot. -#}
{% macro _by_slot(texts) -%}
    {%- if texts | select | list -%}
    case slot {%- for text in texts %}{% if text %} when {{ loop.index }} then {{ identity_resolution._literal(text) }}{% endif %}{% endfor %} end
    {%- else -%}
    {{ identity_resolution._null_text() }}
    {%- endif -%}
{%- endmacro %}
