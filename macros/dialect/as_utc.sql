{#- A time, date or year-first text as a UTC time, whatever the session's zone. Other text raises the complaint. -#}
{% macro _as_utc(value, complaint, column=none) %}
    {% do return(adapter.dispatch('_as_utc', 'identity_resolution')(value, complaint, column.dtype if column else none)) %}
{% endmacro %}


{#- AM and PM do not pass for a zone: DuckDB would drop them, and PostgreSQL would use the session's zone. -#}
{% macro _zone_pattern() %}
    {% do return(' ?([-+][0-9:]+|([B-OQ-Zb-oq-z]|[AaPp][A-Za-z]{2})[-+A-Za-z0-9_/]*)') %}
{% endmacro %}


{% macro _year_first_pattern() %}
    {% do return('[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}([ T]+[0-9]{1,2}:[0-9:.]+(' ~ identity_resolution._zone_pattern() ~ ')?)?') %}
{% endmacro %}


{% macro _zoned_pattern() %}
    {% do return('.*:[0-9.]+' ~ identity_resolution._zone_pattern()) %}
{% endmacro %}


{% macro duckdb___as_utc(value, complaint, data_type) -%}
    {%- set text = 'trim(cast(' ~ value ~ ' as varchar))' -%}
    case
        when typeof({{ value }}) = 'TIMESTAMP WITH TIME ZONE' then make_timestamp(epoch_us(try_cast({{ value }} as timestamptz)))
        when typeof({{ value }}) = 'DATE' or typeof({{ value }}) like 'TIMESTAMP%' then try_cast({{ value }} as timestamp)
        when coalesce({{ text }}, '') = '' then null
        when not {{ identity_resolution._matches(text, identity_resolution._year_first_pattern()) }}
            then error({{ identity_resolution._literal(complaint) }})
        when {{ identity_resolution._matches(text, identity_resolution._zoned_pattern()) }}
            then make_timestamp(epoch_us(cast({{ text }} as timestamptz)))
        else cast({{ text }} as timestamp)
    end
{%- endmacro %}


{#- SQL has no way to raise here, but a failed cast prints its input. -#}
{% macro postgres___as_utc(value, complaint, data_type) -%}
    {%- set text = 'btrim(cast(' ~ value ~ ' as text) collate "C")' -%}
    {%- set zoned = '(cast(' ~ value ~ " as timestamptz) at time zone 'UTC')" -%}
    {%- set plain = 'cast(' ~ value ~ ' as timestamp)' -%}
    {%- if data_type in ['timestamp with time zone', 'timestamp without time zone', 'date'] -%}
        {%- do return(zoned if data_type == 'timestamp with time zone' else plain) -%}
    {%- endif -%}
    case
        when pg_typeof({{ value }}) = 'timestamptz'::regtype then {{ zoned }}
        when pg_typeof({{ value }}) in ('timestamp'::regtype, 'date'::regtype) then {{ plain }}
        when coalesce({{ text }}, '') = '' then null
        when not {{ identity_resolution._matches(text, identity_resolution._year_first_pattern()) }}
            then cast({{ identity_resolution._literal(complaint) }} || left({{ text }}, 0) as timestamp)
        when {{ identity_resolution._matches(text, identity_resolution._zoned_pattern()) }}
            then cast({{ text }} as timestamptz) at time zone 'UTC'
        else cast({{ text }} as timestamp)
    end
{%- endmacro %}


{#- For warehouses that read only strict ISO text. Each of `parse` is SQL with %s in place of that text. -#}
{% macro _time_from_text(text, raise, parse) -%}
    {%- set dashed = identity_resolution._replace_matches(text, '^([0-9]+)[-/]([0-9]+)[-/]', '\\1-\\2-') -%}
    {%- set with_seconds = identity_resolution._replace_matches(dashed, '^([-0-9]+[ T][0-9]+:[0-9]+)([^:0-9]|$)', '\\1:00\\2') -%}
    {%- set iso = identity_resolution._replace_matches(with_seconds, '([.][0-9]{6})[0-9]+', '\\1') -%}
    case
        when coalesce({{ text }}, '') = '' then null
        when not {{ identity_resolution._matches(text, identity_resolution._year_first_pattern()) }} then {{ raise }}
        when {{ identity_resolution._matches(text, identity_resolution._zoned_pattern()) }} then {{ parse.zoned | format(iso) }}
        else {{ parse.plain | format(iso) }}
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
        {'zoned': zoned | format("regexp_replace(%s, ' ?(UTC|Z)$', '+00:00')"), 'plain': plain},
    )) }}
{%- endmacro %}


{#- An instant is counted from the epoch, because any conversion passes through the session's zone, in which
    an hour of each year comes twice. Outside ANSI mode a failed cast would be a silent null. -#}
{% macro spark___as_utc(value, complaint, data_type) -%}
    {%- set raise = 'raise_error(' ~ identity_resolution._literal(complaint) ~ ')' -%}
    {%- set or_raise = 'coalesce(try_cast(%%s as %s), %s)' -%}
    {%- set zoned = '(' ~ identity_resolution._start_of_time() ~ ' + interval 1 microsecond * unix_micros(%s))' -%}
    {{ identity_resolution._by_type(data_type, 'typeof(' ~ value ~ ')', {
        'timestamp': zoned | format('cast(' ~ value ~ ' as timestamp)'),
        'timestamp_ntz|date': 'cast(' ~ value ~ ' as timestamp_ntz)',
    }, identity_resolution._time_from_text('trim(cast(' ~ value ~ ' as string))', raise, {
        'zoned': zoned | format(or_raise | format('timestamp', raise | replace('%', '%%'))),
        'plain': or_raise | format('timestamp_ntz', raise | replace('%', '%%')),
    })) }}
{%- endmacro %}
