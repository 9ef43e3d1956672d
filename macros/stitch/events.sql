{#- The `columns`, or `traits`, of opened sources: {name: {source name: SQL}}, with a null where one lacks it. -#}
{% macro _passed_through(sources, key='columns') %}
    {% set fields = {} %}
    {% for source in sources %}
        {% for name, text in source[key].items() %}
            {% set field = identity_resolution._field(source.label ~ ': ' ~ key, text, source.table_columns) %}
            {% do fields.setdefault(name, {}).update({source.name: dict(field, relation=source.relation)}) %}
        {% endfor %}
    {% endfor %}

    {% set passed = {} %}
    {% for name, by_source in fields.items() %}
        {% set families = [] %}
        {% for column in by_source.values() | map(attribute='column') | select %}
            {% do families.append(identity_resolution._type_family(column)) %}
        {% endfor %}
        {% set as_text = families | unique | list | length > 1 %}
        {% set first = by_source.values() | first %}
        {% set missing = identity_resolution._null_text() if as_text else identity_resolution._null_like(first.sql, first.relation) %}
        {% do passed.update({name: {}}) %}
        {% for source in sources %}
            {% set field = by_source.get(source.name) %}
            {% do passed[name].update({
                source.name: missing if not field else identity_resolution._as_text(field.sql, field.column) if as_text else field.sql
            }) %}
        {% endfor %}
    {% endfor %}
    {% do return(passed) %}
{% endmacro %}


{#- Columns of one family can share a union on every warehouse. -#}
{% macro _type_family(column) %}
    {% for family, pattern in [
        ('text', 'text|string|(var)?char(acter)?( varying)?'),
        ('number', 'u?(tiny|small|big|huge)?int(eger|64)?|long|(big)?numeric|number|decimal|real|float(64)?|double( precision)?'),
        ('time', 'date(time)?|timestamp.*'),
    ] if modules.re.fullmatch('(?i)(' ~ pattern ~ ')([(].*[)])?', column.dtype) %}
        {% do return(family) %}
    {% endfor %}
    {% do return(column.dtype | lower) %}
{% endmacro %}


{#- The rows of every event source, and in an incremental run the stored rows whose answer changed. -#}
{% macro _event_rows(sources, passed, settings) -%}
    (
    {%- for source in sources %}
        {%- set more = {} %}
        {%- for name in ['event_id', 'session_id'] %}
            {%- do more.update({
                name: identity_resolution._as_text(source.fields[name].sql, source.fields[name].column)
                if name in source.fields else identity_resolution._null_text()
            }) %}
        {%- endfor %}
        {%- for name in passed %}
            {%- do more.update({'passed_' ~ loop.index: passed[name][source.name]}) %}
        {%- endfor %}
        select
            {{ identity_resolution._literal(source.name) }} as source_name,
            event_id,
            seen_at,
            nullif({{ identity_resolution._trimmed('session_id') }}, '') as session_id,
            {{ identity_resolution._set_key(source, settings) }} as set_key,
            loaded_at
            {%- for name in passed %},
            passed_{{ loop.index }}
            {%- endfor %}
        from {{ identity_resolution._source_rows(source, more) }} as source_rows
        {{ 'union all' if not loop.last }}
    {%- endfor %}
        {{ identity_resolution._stale_marker() }}
    )
{%- endmacro %}
