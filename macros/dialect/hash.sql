{#- A 64-bit integer from a list of values, in which the place of a null counts. -#}
{% macro _hash(values) %}
    {% do return(adapter.dispatch('_hash', 'identity_resolution')(values)) %}
{% endmacro %}


{#- An aggregate that stands for a group's rows, or those that meet a condition, in any order. -#}
{% macro _checksum(values, condition=none) -%}
    {%- set term = 'mod(' ~ identity_resolution._hash(values) ~ ', 1099511627776)' -%}
    sum({{ 'case when ' ~ condition ~ ' then ' ~ term ~ ' end' if condition else term }})
{%- endmacro %}


{#- The values as one text from which they could be read back. -#}
{% macro _joined(values) %}
    {% do return(adapter.dispatch('_joined', 'identity_resolution')(values)) %}
{% endmacro %}


{% macro default___joined(values) -%}
    {%- for value in values -%}
        {%- set text = 'cast(' ~ value ~ ' as ' ~ identity_resolution._text_type() ~ ')' -%}
        coalesce(cast(length({{ text }}) as {{ dbt.type_string() }}) || ':' || {{ text }}, '-'){{ ' || ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{#- The same text, with each value copied once. -#}
{% macro duckdb___joined(values) -%}
    concat(
        {%- for value in values -%}
            coalesce(length(cast({{ value }} as varchar)) || ':', '-'), {{ value }}{{ ', ' if not loop.last }}
        {%- endfor -%}
    )
{%- endmacro %}


{#- hash() alone gives one value for 15% of ids like dev00001usr00002: it mixes the last bytes of each
    8-byte word poorly. Hashing the text again, four bytes along, mends that. -#}
{% macro duckdb___hash(values) -%}
    hash(
        {%- for value in values -%}
            {{ value }}, case when typeof({{ value }}) = 'VARCHAR' then 'salt' || {{ value }} end{{ ', ' if not loop.last }}
        {%- endfor -%}
    )
{%- endmacro %}


{#- Each value's hash seeds the next. -#}
{% macro postgres___hash(values) -%}
    {%- for value in values | reverse -%}
        hashtextextended(coalesce(cast({{ value }} as text), chr(1)) collate "C", {{ '0' if loop.last }}
    {%- endfor -%}
    {{ ')' * values | length }}
{%- endmacro %}


{% macro bigquery___hash(values) -%}
    farm_fingerprint(to_json_string([{% for value in values %}cast({{ value }} as string){{ ', ' if not loop.last }}{% endfor %}]))
{%- endmacro %}


{% macro snowflake___hash(values) -%}
    hash({{ values | join(', ') }})
{%- endmacro %}


{#- xxhash64() skips a null. -#}
{% macro spark___hash(values) -%}
    xxhash64({% for value in values %}coalesce('=' || cast({{ value }} as string), ''){{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
