{#- Ends a subquery whose expressions must be worked out once, not at each use. -#}
{% macro _fence() %}
    {% do return(adapter.dispatch('_fence', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___fence() %}{% endmacro %}


{% macro postgres___fence() -%}
    offset 0
{%- endmacro %}
