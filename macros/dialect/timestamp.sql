{#- An ISO time, or none, as the type in which the package holds UTC times. -#}
{% macro _timestamp(text) %}
    {% do return(adapter.dispatch('_timestamp', 'identity_resolution')(text)) %}
{% endmacro %}


{% macro default___timestamp(text) -%}
    cast({{ 'null' if text is none else "'" ~ text ~ "'" }} as timestamp)
{%- endmacro %}


{% macro bigquery___timestamp(text) -%}
    cast({{ 'null' if text is none else "'" ~ text ~ "+00'" }} as timestamp)
{%- endmacro %}


{% macro snowflake___timestamp(text) -%}
    cast({{ 'null' if text is none else "'" ~ text ~ "'" }} as timestamp_ntz)
{%- endmacro %}


{% macro spark___timestamp(text) -%}
    {{ identity_resolution.snowflake___timestamp(text) }}
{%- endmacro %}
