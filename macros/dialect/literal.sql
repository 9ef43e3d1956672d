{#- Text as a SQL literal. Every configured value passes through here. -#}
{% macro _literal(text) %}
    {% do return(adapter.dispatch('_literal', 'identity_resolution')(text)) %}
{% endmacro %}


{% macro default___literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}
