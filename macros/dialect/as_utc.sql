{#- A time, date or year-first text as a UTC time, whatever the session's zone. Other text raises the complaint. -#}
{% macro _as_utc(value, complaint, column=none) %}
    {% do return(adapter.dispatch('_as_utc', 'identity_resolution')(value, complaint, column.dtype if column else none)) %}
{% endmacro %}


{% macro duckdb___as_utc(value, complaint, data_type) -%}
    {%- set text = 'trim(cast(' ~ value ~ ' as varchar))' -%}
    {%- set raise = 'error(' ~ identity_resolution._literal(complaint) ~ ')' -%}
    case
        when typeof({{ value }}) = 'TIMESTAMP WITH TIME ZONE' then make_timestamp(epoch_us(try_cast({{ value }} as timestamptz)))
        when typeof({{ value }}) = 'DATE' or typeof({{ value }}) like 'TIMESTAMP%' then try_cast({{ value }} as timestamp)
        else {{ raise if modules.re.match('TIMESTAMP|DATE', data_type or '') else identity_resolution._time_from_text(text, raise, {
            'zoned': 'make_timestamp(epoch_us(cast(%s as timestamptz)))',
            'plain': 'cast(%s as timestamp)',
        }) }}
    end
{%- endmacro %}


{#- SQL has no way to raise here, but a failed cast prints its input. -#}
{% macro postgres___as_utc(value, complaint, data_type) -%}
    {%- set text = 'btrim(cast(' ~ value ~ ' as text) collate "C")' -%}
    {%- set zoned = "(cast(%s as timestamptz) at time zone 'UTC')" -%}
    {%- set plain = 'cast(%s as timestamp)' -%}
    {%- if data_type in ['timestamp with time zone', 'timestamp without time zone', 'date'] -%}
        {%- do return((zoned if data_type == 'timestamp with time zone' else plain) | format(value)) -%}
    {%- endif -%}
    case
        when pg_typeof({{ value }}) = 'timestamptz'::regtype then {{ zoned | format(value) }}
        when pg_typeof({{ value }}) in ('timestamp'::regtype, 'date'::regtype) then {{ plain | format(value) }}
        else {{ identity_resolution._time_from_text(
            text,
            plain | format(identity_resolution._literal(complaint) ~ ' || left(' ~ text ~ ', 0)'),
            {'zoned': zoned, 'plain': plain},
        ) }}
    end
{%- endmacro %}


{#- A project can have a default zone, so UTC is always named. -#}
{% macro bigquery___as_utc(value, complaint, data_type) -%}
    {{ identity_resolution._by_type(data_type, 'typeof(' ~ value ~ ')', {
        'TIMESTAMP': 'cast(' ~ value ~ ' as timestamp)',
        'DATETIME|DATE': 'timestamp(cast(' ~ value ~ " as datetime), 'UTC')",
    }, identity_resolution._time_from_text(
        'trim(' ~ identity_resolution.bigquery___as_text(value, 'STRING') ~ ')',
        'error(' ~ identity_resolution._literal(complaint) ~ ')',
        {'zoned': 'timestamp(%s)', 'plain': "timestamp(%s, 'UTC')"},
    )) }}
{%- endmacro %}


{#- SQL has no way to raise here, but a failed cast prints its input. Nanoseconds go, as a cutoff cannot hold them. -#}
{% macro snowflake___as_utc(value, complaint, data_type) -%}
    {%- set text = 'trim(' ~ identity_resolution.snowflake___as_text(value, 'VARCHAR') ~ ')' -%}
    {%- set zoned = "cast(convert_timezone('UTC', cast(%s as timestamp_tz)) as timestamp_ntz(6))" -%}
    {%- set plain = 'cast(%s as timestamp_ntz(6))' -%}
    {{ identity_resolution._by_type(data_type if data_type != 'VARIANT', 'typeof(to_variant(' ~ value ~ '))', {
        'TIMESTAMP_L?TZ': zoned | format(value),
        'TIMESTAMP_NTZ|DATE': plain | format(value),
    }, identity_resolution._time_from_text(
        text,
        plain | format(identity_resolution._literal(complaint) ~ ' || left(' ~ text ~ ', 0)'),
        {'zoned': zoned, 'plain': plain},
    )) }}
{%- endmacro %}


{#- An instant is counted from the epoch, because any conversion passes through the session's zone, in which
    an hour of each year comes twice. Outside ANSI mode a failed cast would be a silent null. -#}
{% macro spark___as_utc(value, complaint, data_type) -%}
    {%- set raise = 'raise_error(' ~ identity_resolution._literal(complaint) ~ ')' -%}
    {%- set or_raise = 'coalesce(try_cast(%%s as %s), %s)' -%}
    {%- set zoned = '(' ~ identity_resolution._timestamp('1970-01-01 00:00:00') ~ ' + interval 1 microsecond * unix_micros(%s))' -%}
    {{ identity_resolution._by_type(data_type, 'typeof(' ~ value ~ ')', {
        'timestamp': zoned | format('cast(' ~ value ~ ' as timestamp)'),
        'timestamp_ntz|date': 'cast(' ~ value ~ ' as timestamp_ntz)',
    }, identity_resolution._time_from_text('trim(cast(' ~ value ~ ' as string))', raise, {
        'zoned': zoned | format(or_raise | format('timestamp', raise | replace('%', '%%'))),
        'plain': or_raise | format('timestamp_ntz', raise | replace('%', '%%')),
    })) }}
{%- endmacro %}
