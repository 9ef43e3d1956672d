{#- The date of a UTC time in an IANA zone. -#}
{% macro _local_date(time, zone) %}
    {% do return(adapter.dispatch('_local_date', 'identity_resolution')(time, zone)) %}
{% endmacro %}


{% macro default___local_date(time, zone) -%}
    {%- if zone == 'UTC' -%}
        cast({{ time }} as date)
    {%- else -%}
        cast(timezone({{ identity_resolution._literal(zone) }}, timezone('UTC', {{ time }})) as date)
    {%- endif -%}
{%- endmacro %}


{% macro bigquery___local_date(time, zone) -%}
    date({{ time }}, {{ identity_resolution._literal(zone) }})
{%- endmacro %}


{% macro snowflake___local_date(time, zone) -%}
    cast(convert_timezone('UTC', {{ identity_resolution._literal(zone) }}, {{ time }}) as date)
{%- endmacro %}


{% macro spark___local_date(time, zone) -%}
    {{ identity_resolution.snowflake___local_date(time, zone) }}
{%- endmacro %}
