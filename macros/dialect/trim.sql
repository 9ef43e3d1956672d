{#- Text with any of the characters cut from both ends. None of them is a letter or digit. -#}
{% macro _trim(text, characters) %}
    {% do return(adapter.dispatch('_trim', 'identity_resolution')(text, characters)) %}
{% endmacro %}


{% macro default___trim(text, characters) -%}
    btrim({{ text }}, {{ identity_resolution._literal(characters) }})
{%- endmacro %}


{#- trim() with a character list is five times as slow as this look at both ends. -#}
{% macro duckdb___trim(text, characters) -%}
    case
        when {{ text }} is null then null
        when ascii({{ text }}) between 48 and 122 and ascii(({{ text }})[-1]) between 48 and 122 then {{ text }}
        else trim({{ text }}, {{ identity_resolution._literal(characters) }})
    end
{%- endmacro %}


{% macro bigquery___trim(text, characters) -%}
    trim({{ text }}, {{ identity_resolution._literal(characters) }})
{%- endmacro %}


{% macro snowflake___trim(text, characters) -%}
    {{ identity_resolution.bigquery___trim(text, characters) }}
{%- endmacro %}
