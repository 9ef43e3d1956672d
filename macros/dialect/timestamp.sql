{#- An ISO time, or none, as the type in which the package holds UTC times. -#}
{% macro _timestamp(text) %}
    {% do return(adapter.dispatch('_timestamp', 'identity_resolution')(text)) %}
{% endmacro %}


{% macro default___timestamp(text) -%}
    cast({{ 'null' if text is none else "'" ~ text ~ "'" }} as timestamp)
{%- endmacro %}
