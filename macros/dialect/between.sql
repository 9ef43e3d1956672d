{#- A value if it lies strictly between two constants, or else null. -#}
{% macro _if_between(value, low, high) %}
    {% do return(adapter.dispatch('_if_between', 'identity_resolution')(value, low, high)) %}
{% endmacro %}


{% macro default___if_between(value, low, high) -%}
    {{ identity_resolution._let(value, 'case when {value} > %s and {value} < %s then {value} end' | format(low, high)) }}
{%- endmacro %}


{#- It would work the value out again at each mention. -#}
{% macro postgres___if_between(value, low, high) -%}
    nullif(nullif(least(greatest({{ value }}, {{ low }}), {{ high }}), {{ low }}), {{ high }})
{%- endmacro %}
