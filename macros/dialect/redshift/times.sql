{#- Redshift's branches of the primitives on times. -#}

{#- An expression goes through text, which keeps its offset. SQL has no way to raise, but a failed cast prints its input. -#}
{% macro redshift___as_utc(value, complaint, data_type) -%}
    {%- set text = 'btrim(' ~ identity_resolution.redshift___as_text(value, 'character varying') ~ ')' -%}
    {%- set zoned = "timezone('UTC', cast(%s as timestamptz))" -%}
    {%- set plain = 'cast(%s as timestamp)' -%}
    {{ identity_resolution._by_type(data_type or 'unknown', none, {
        'timestamp with time zone': zoned | format(value),
        'timestamp without time zone|date': plain | format(value),
    }, identity_resolution._time_from_text(
        text, plain | format(identity_resolution._literal(complaint) ~ ' || left(' ~ text ~ ', 0)'), {'zoned': zoned, 'plain': plain}
    )) }}
{%- endmacro %}


{% macro redshift___local_date(time, zone) -%}
    {{ identity_resolution.snowflake___local_date(time, zone) }}
{%- endmacro %}


{% macro redshift___epoch_microseconds(time) -%}
    datediff(microsecond, {{ identity_resolution._timestamp('1970-01-01 00:00:00') }}, {{ time }})
{%- endmacro %}


{% macro redshift___if_between(value, low, high) -%}
    {{ identity_resolution.default___if_between(value, low, high) }}
{%- endmacro %}
