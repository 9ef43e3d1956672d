{#- The start of a day, in any zone, as a constant to compare with a column of any date or time type. -#}
{% macro _midnight(day) %}
    {% do return(adapter.dispatch('_midnight', 'identity_resolution')(day)) %}
{% endmacro %}


{% macro default___midnight(day) -%}
    '{{ day }}'
{%- endmacro %}
