{#- The Monday of a date's ISO week, as a date. -#}
{% macro _week_start(date) %}
    {% do return(adapter.dispatch('_week_start', 'identity_resolution')(date)) %}
{% endmacro %}


{% macro default___week_start(date) -%}
    cast(date_trunc('week', cast({{ date }} as timestamp)) as date)
{%- endmacro %}


{% macro bigquery___week_start(date) -%}
    cast(date_trunc({{ date }}, week(monday)) as date)
{%- endmacro %}


{#- date_trunc() would follow the session's first day of the week. -#}
{% macro snowflake___week_start(date) -%}
    cast(dateadd(day, 1 - dayofweekiso({{ date }}), {{ date }}) as date)
{%- endmacro %}


{% macro spark___week_start(date) -%}
    trunc({{ date }}, 'week')
{%- endmacro %}
