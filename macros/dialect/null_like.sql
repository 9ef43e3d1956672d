{#- A null that can stand in a union beside the expression. -#}
{% macro _null_like(expression, relation) %}
    {% do return(adapter.dispatch('_null_like', 'identity_resolution')(expression, relation)) %}
{% endmacro %}


{% macro default___null_like(expression, relation) -%}
    null
{%- endmacro %}


{#- Two bare nulls in a row would make the column text. -#}
{% macro postgres___null_like(expression, relation) -%}
    (select {{ expression }} from {{ relation }} limit 0)
{%- endmacro %}


{#- A bare null that comes out of a subquery is an integer. -#}
{% macro bigquery___null_like(expression, relation) -%}
    {{ identity_resolution.postgres___null_like(expression, relation) }}
{%- endmacro %}
