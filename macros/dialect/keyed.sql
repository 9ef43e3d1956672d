{#- A CTE to join on a key that is unique in it. -#}
{% macro _keyed(relation, key) %}
    {% do return(adapter.dispatch('_keyed', 'identity_resolution')(relation, key)) %}
{% endmacro %}


{% macro default___keyed(relation, key) -%}
    {{ relation }}
{%- endmacro %}


{#- Unless told, the planner takes a CTE to have 200 keys, and sorts the whole other side of the join. -#}
{% macro postgres___keyed(relation, key) -%}
    (select distinct on ({{ key }}) * from {{ relation }})
{%- endmacro %}
