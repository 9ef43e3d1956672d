{% macro _start_of_time() -%}
    {{ identity_resolution._timestamp('1970-01-01 00:00:00') }}
{%- endmacro %}


{% macro _end_of_time() -%}
    {{ identity_resolution._timestamp('2200-01-01 00:00:00') }}
{%- endmacro %}


{% macro _known_time(time) -%}
    {{ identity_resolution._if_between(time, identity_resolution._start_of_time(), identity_resolution._end_of_time()) }}
{%- endmacro %}


{#- When this run started, or so many days after that. -#}
{% macro _run_time(days=0) -%}
    {{ identity_resolution._timestamp((run_started_at + modules.datetime.timedelta(days=days)).strftime('%Y-%m-%d %H:%M:%S.%f')) }}
{%- endmacro %}


{#- A time more than a day ahead comes from a wrong clock. It counts as unknown until it is reached. -#}
{% macro _trusted_time(time) -%}
    case when {{ time }} <= {{ identity_resolution._run_time(days=1) }} then {{ time }} end
{%- endmacro %}


{% macro _date(day) -%}
    cast({{ 'null' if day is none else "'" ~ day ~ "'" }} as date)
{%- endmacro %}


{% macro _null_text() -%}
    cast(null as {{ dbt.type_string() }})
{%- endmacro %}


{% macro _big(number) -%}
    cast({{ number }} as {{ dbt.type_bigint() }})
{%- endmacro %}


{#- An aggregate: whether the condition holds for any row. -#}
{% macro _any(condition) -%}
    max(case when {{ condition }} then 1 else 0 end) = 1
{%- endmacro %}


{#- Whether a column's value is in a column of another relation, by default the one of the same name. -#}
{% macro _is_in(column, relation, other_column=none) -%}
    {{ column }} in (select listed.{{ other_column or column.split('.')[-1] }} from {{ relation }} as listed)
{%- endmacro %}


{% macro _is_one_of(value, constants) -%}
    {{ value ~ ' in (' ~ constants | join(', ') ~ ')' if constants else 'false' }}
{%- endmacro %}


{% macro _is_one_of_texts(value, texts) -%}
    {%- set literals = [] -%}
    {%- for text in texts -%}
        {%- do literals.append(identity_resolution._literal(text)) -%}
    {%- endfor -%}
    {{ identity_resolution._is_one_of(value, literals) }}
{%- endmacro %}


{% macro _trimmed(text) -%}
    {{ identity_resolution._trim(text, ' \t\r\n\u00a0') }}
{%- endmacro %}


{#- The text has at least that many. Trino has no right(). -#}
{% macro _last_characters(text, count) -%}
    substring({{ text }}, length({{ text }}) - {{ count }} + 1)
{%- endmacro %}
