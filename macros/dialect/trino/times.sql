{#- Trino's branches of the primitives on times. Its plain `timestamp` holds milliseconds, so the precision is always named. -#}

{% macro trino___timestamp(text) -%}
    cast({{ 'null' if text is none else "'" ~ text ~ "'" }} as timestamp(6))
{%- endmacro %}


{% macro trino___as_utc(value, complaint, data_type) -%}
    {%- set zoned = "cast(at_timezone(cast(%s as timestamp(6) with time zone), 'UTC') as timestamp(6))" -%}
    {%- set plain = 'cast(%s as timestamp(6))' -%}
    {%- set spaced = "regexp_replace(%s, '^([-0-9]+)[ T]+', '$1 ')" -%}
    {{ identity_resolution._by_type(data_type, 'typeof(' ~ value ~ ')', {
        'timestamp.* with time zone': zoned | format(value),
        'timestamp[(0-9)]*|date': plain | format(value),
    }, identity_resolution._time_from_text(
        'trim(cast(' ~ value ~ ' as varchar))',
        'fail(' ~ identity_resolution._literal(complaint) ~ ')',
        {'zoned': zoned | format(spaced), 'plain': plain | format(spaced)},
    )) }}
{%- endmacro %}


{% macro trino___add_days(date, days) -%}
    date_add('day', {{ days }}, {{ date }})
{%- endmacro %}


{% macro trino___add_minutes(time, minutes) -%}
    date_add('minute', {{ minutes }}, {{ time }})
{%- endmacro %}


{% macro trino___local_date(time, zone) -%}
    cast(at_timezone(with_timezone({{ time }}, 'UTC'), {{ identity_resolution._literal(zone) }}) as date)
{%- endmacro %}


{#- date_diff() counts no finer than milliseconds. -#}
{% macro trino___epoch_microseconds(time) -%}
    (date_diff('second', timestamp '1970-01-01', date_trunc('second', {{ time }})) * 1000000 + cast(substring(cast({{ time }} as varchar), 21) as bigint))
{%- endmacro %}


{% macro trino___midnight(day) -%}
    date '{{ day }}'
{%- endmacro %}
