{#- Trino's branches of the primitives that write tables and walk the graph. -#}

{% macro trino___create_scratch(relation, sql) %}
    {% call statement() %}create table {{ relation }} as {{ sql }}{% endcall %}
{% endmacro %}


{% macro trino___replace_rows(relation, staged, condition, keys) %}
    {% do identity_resolution._merge_rows(relation, staged, condition, keys) %}
{% endmacro %}


{% macro trino___bit_and(first, second) -%}
    bitwise_and({{ first }}, {{ second }})
{%- endmacro %}


{% macro trino___sort_key(number, time, texts) -%}
    {{ identity_resolution._text_sort_key(number, 'cast(' ~ time ~ ' as varchar)', texts) }}
{%- endmacro %}


{#- Trino writes a recursion out, and stops at ten levels. -#}
{% macro trino___walk(hooks, depth) -%}
    {{ identity_resolution.spark___walk(hooks, depth) }}
{%- endmacro %}
