{#- A query with each of the rows once for each part of a delimited column, and that part as a last column, `name`. -#}
{% macro _split_rows(rows, column, delimiter, name) %}
    {% do return(adapter.dispatch('_split_rows', 'identity_resolution')(rows, column, identity_resolution._literal(delimiter), name)) %}
{% endmacro %}


{% macro default___split_rows(rows, column, delimiter, name) -%}
    select lists.*, unnest(string_to_array(lists.{{ column }}, {{ delimiter }})) as {{ name }} from {{ rows }} as lists
{%- endmacro %}


{% macro bigquery___split_rows(rows, column, delimiter, name) -%}
    select lists.*, {{ name }} from {{ rows }} as lists cross join unnest(split(lists.{{ column }}, {{ delimiter }})) as {{ name }}
{%- endmacro %}


{% macro snowflake___split_rows(rows, column, delimiter, name) -%}
    select lists.*, cast(parts.value as varchar) as {{ name }}
    from {{ rows }} as lists, lateral flatten(input => split(lists.{{ column }}, {{ delimiter }})) as parts
{%- endmacro %}


{% macro spark___split_rows(rows, column, delimiter, name) -%}
    select lists.*, explode(split(lists.{{ column }}, concat('[', {{ delimiter }}, ']'))) as {{ name }} from {{ rows }} as lists
{%- endmacro %}
