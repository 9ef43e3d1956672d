{#- The unit of storage is a source's *load day*: the UTC date of loaded_at. Rows that have none share this one. -#}
{% macro _no_day() %}
    {% do return(modules.datetime.date(1970, 1, 1)) %}
{% endmacro %}


{% macro _load_day(loaded_at) -%}
    coalesce({{ identity_resolution._local_date(loaded_at, 'UTC') }}, {{ identity_resolution._date(identity_resolution._no_day()) }})
{%- endmacro %}


{#- {source name: [dates]} of the rows of a query. A warehouse skips partitions only for constants. -#}
{% macro _days_of(query) %}
    {% set days = {} %}
    {% for name, day in run_query('select distinct source_name, load_day from (' ~ query ~ ') as due order by 1, 2') %}
        {% do days.setdefault(name, []).append(modules.datetime.date(day.year, day.month, day.day)) %}
    {% endfor %}
    {% do return(days) %}
{% endmacro %}


{#- Sorted dates as [first, last] of each unbroken run. -#}
{% macro _day_ranges(days) %}
    {% set ranges = [] %}
    {% for day in days %}
        {% do ranges.append([ranges.pop()[0] if ranges and (day - ranges[-1][1]).days == 1 else day, day]) %}
    {% endfor %}
    {% do return(ranges) %}
{% endmacro %}


{% macro _is_within(day, days) -%}
    (
    {%- for first, last in identity_resolution._day_ranges(days) -%}
        {{ day }} between {{ identity_resolution._date(first) }} and {{ identity_resolution._date(last) }}{{ ' or ' if not loop.last }}
    {%- else -%}
        false
    {%- endfor -%}
    )
{%- endmacro %}


{#- Whether a stored row is of one of the `days`, from _days_of. With none, all are. -#}
{% macro _is_due(days) -%}
    {%- if days is none -%}
    true
    {%- else -%}
    {{ identity_resolution._is_within('load_day', days.values() | sum(start=[]) | unique | sort) }} and (
        false
        {%- for name, dates in days.items() %}
        or (source_name = {{ identity_resolution._literal(name) }} and {{ identity_resolution._is_within('load_day', dates) }})
        {%- endfor %}
    )
    {%- endif -%}
{%- endmacro %}


{#- The same for a row of an opened source. The looser bounds on the bare column let the warehouse skip partitions. -#}
{% macro _was_loaded_on(source, days) -%}
    {%- set field = source.fields.loaded_at -%}
    {%- set one_day = modules.datetime.timedelta(days=1) -%}
    {%- if source.reader.day_tables -%}
        {{ identity_resolution._is_table_of(days) }} and
    {% elif field and field.column and modules.re.match('(?i)timestamp|date', field.column.dtype) -%}
        (
            false
            {%- for first, last in identity_resolution._day_ranges(days) %}
            {%- if first == identity_resolution._no_day() %}
            or {{ field.sql }} is null or {{ field.sql }} < {{ identity_resolution._midnight(last + one_day * 2) }} or {{ field.sql }} >= {{ identity_resolution._midnight('2199-12-30') }}
            {%- else %}
            or ({{ field.sql }} >= {{ identity_resolution._midnight(first - one_day) }} and {{ field.sql }} < {{ identity_resolution._midnight(last + one_day * 2) }})
            {%- endif %}
            {%- endfor %}
        ) and
    {% endif -%}
    {{ identity_resolution._is_within(identity_resolution._load_day(identity_resolution._loaded_at(source)), days) }}
{%- endmacro %}


{#- Expired days before this one are let go, under identity_keep_days. -#}
{% macro _first_kept_day(settings) -%}
    {{ identity_resolution._date(run_started_at.date() - modules.datetime.timedelta(days=settings.keep_days) if settings.keep_days else identity_resolution._no_day()) }}
{%- endmacro %}


{#- What the rows that were read depend on, besides the settings. The probe shows a warehouse upgrade that changed its hash function. -#}
{% macro _source_inputs(sources) %}
    {% set inputs = [run_query('select ' ~ identity_resolution._hash(["'a probe of some length'", 1]) ~ ' as probe')[0][0]] if execute else [] %}
    {% for source in sources if execute %}
        {% for id in (['model.' ~ source.model | join('.'), 'seed.' ~ source.model | join('.')] if source.model else []) %}
            {% for node in [id] + identity_resolution._ancestors(id) | sort if node in graph.nodes %}
                {% do inputs.append(graph.nodes[node].checksum.checksum) %}
            {% endfor %}
        {% endfor %}
        {% set named = (source.slots ~ source.fields ~ source.columns ~ source.traits ~ source.consent) | lower %}
        {% for name, column in source.table_columns.items() if name | lower in named %}
            {% do inputs.append(name ~ ' ' ~ column.data_type) %}
        {% endfor %}
    {% endfor %}
    {% do return(inputs) %}
{% endmacro %}
