{#-
    A query's rows and one more, which has `values`, by name, in its last columns and null in the others.
    `width` is the number of columns, where that is known.
-#}
{% macro _with_one_more_row(sql, values, width=none) %}
    {% do return(adapter.dispatch('_with_one_more_row', 'identity_resolution')(sql, values, width)) %}
{% endmacro %}


{% macro default___with_one_more_row(sql, values, width) -%}
    {{ sql }}
    union all
    select {{ 'null, ' * ((width or get_columns_in_query(sql ~ '\n') | length) - values | length) }}{{ values.values() | join(', ') }}
{%- endmacro %}


{#- One branch with no `from` would make the whole union be written on one thread. -#}
{% macro duckdb___with_one_more_row(sql, values, width) -%}
    {{ sql }}
    union all by name
    select {% for name, value in values.items() %}{{ value }} as {{ name }}{{ ', ' if not loop.last }}{% endfor %} from (values (1)) as one_row
{%- endmacro %}
