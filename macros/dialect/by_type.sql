{#-
    The SQL for a value's type. `branches` maps patterns of type names to SQL. A column's `data_type` is known,
    and picks one now; an expression's is not, so the warehouse picks by `type_name`, and all must compile.
-#}
{% macro _by_type(data_type, type_name, branches, otherwise) -%}
    {%- if data_type -%}
        {%- for pattern, sql in branches.items() if modules.re.fullmatch(pattern, data_type) -%}
            {{ sql }}
        {%- else -%}
            {{ otherwise }}
        {%- endfor -%}
    {%- else -%}
    case
        {%- for pattern, sql in branches.items() %}
        when {{ identity_resolution._matches(type_name, pattern) }} then {{ sql }}
        {%- endfor %}
        else {{ otherwise }}
    end
    {%- endif -%}
{%- endmacro %}
