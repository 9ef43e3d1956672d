{#- The ASCII digits of a text. -#}
{% macro _digits(text) %}
    {% do return(adapter.dispatch('_digits', 'identity_resolution')(text)) %}
{% endmacro %}


{% macro default___digits(text) -%}
    regexp_replace({{ text }}, '[^0-9]+', '', 'g')
{%- endmacro %}
