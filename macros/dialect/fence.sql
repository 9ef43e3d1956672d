{#- Ends a subquery whose expressions must be worked out once, not at each use. -#}
{% macro _fence() %}
    {% do return(adapter.dispatch('_fence', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___fence() %}{% endmacro %}


{% macro postgres___fence() -%}
    offset 0
{%- endmacro %}


{#- The same, and it does all its rows before the next step starts. `key` is a column by which they are not yet sorted. -#}
{% macro _full_stop(key) %}
    {% do return(adapter.dispatch('_full_stop', 'identity_resolution')(key)) %}
{% endmacro %}


{% macro default___full_stop(key) %}{% endmacro %}


{#- It keeps 32 compiled regular expressions. If each row meets more in turn, it compiles them all again for each row. -#}
{% macro postgres___full_stop(key) -%}
    order by {{ key }} offset 0
{%- endmacro %}
