{#- A time, date or year-first text as a UTC time, whatever the session's zone. Other text raises the complaint. -#}
{% macro _as_utc(value, complaint) %}
    {% do return(adapter.dispatch('_as_utc', 'identity_resolution')(value, complaint)) %}
{% endmacro %}


{% macro _year_first_pattern() %}
    {% do return('[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}([ T].*)?') %}
{% endmacro %}


{% macro _zoned_pattern() %}
    {% do return('.*:[0-9]{2}([.][0-9]+)? ?([-+][0-9:]+|[A-Za-z][-+A-Za-z0-9_/]*)') %}
{% endmacro %}


{% macro duckdb___as_utc(value, complaint) -%}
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
{% macro postgres___as_utc(value, complaint) -%}
    {%- set text = 'btrim(cast(' ~ value ~ ' as text) collate "C")' -%}
    case
        when pg_typeof({{ value }}) = 'timestamptz'::regtype then cast({{ value }} as timestamptz) at time zone 'UTC'
        when pg_typeof({{ value }}) in ('timestamp'::regtype, 'date'::regtype) then cast({{ value }} as timestamp)
        when coalesce({{ text }}, '') = '' then null
        when not {{ identity_resolution._matches(text, identity_resolution._year_first_pattern()) }}
            then cast({{ identity_resolution._literal(complaint) }} || left({{ text }}, 0) as timestamp)
        when {{ identity_resolution._matches(text, identity_resolution._zoned_pattern()) }}
            then cast({{ text }} as timestamptz) at time zone 'UTC'
        else cast({{ text }} as timestamp)
    end
{%- endmacro %}
