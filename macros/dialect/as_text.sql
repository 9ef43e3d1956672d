{#- A value of any type as text that compares byte by byte. A whole number gives its digits: no '.0', no exponent. -#}
{% macro _as_text(value) %}
    {% do return(adapter.dispatch('_as_text', 'identity_resolution')(value)) %}
{% endmacro %}


{#- typeof() is a constant, so only one branch reaches the plan. -#}
{% macro duckdb___as_text(value) -%}
    (case
        when typeof({{ value }}) like 'DECIMAL%' then regexp_replace(cast({{ value }} as varchar), '\.0*$', '')
        when typeof({{ value }}) in ('FLOAT', 'DOUBLE') and try_cast({{ value }} as double) % 1 = 0
            then printf('%.0f', try_cast({{ value }} as double) + 0)
        else cast({{ value }} as varchar)
    end collate "binary")
{%- endmacro %}


{#- A float goes through text, since no cast to a number exists for every type. -#}
{% macro postgres___as_text(value) -%}
    {%- set text = 'cast(' ~ value ~ ' as text) collate "C"' -%}
    (case
        when pg_typeof({{ value }}) not in ('numeric'::regtype, 'float4'::regtype, 'float8'::regtype) then {{ text }}
        when {{ text }} not like '%e+%' then regexp_replace({{ text }}, '\.0*$', '')
        when abs(({{ text }})::float8) >= 9e18 or ({{ text }})::numeric % 1 <> 0 then ({{ text }})::numeric::text
        when pg_typeof({{ value }}) = 'float4'::regtype then ({{ text }})::float4::bigint::text
        else ({{ text }})::float8::bigint::text
    end collate "C")
{%- endmacro %}
