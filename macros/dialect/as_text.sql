{#- A value of any type as text that compares byte by byte. A whole number gives its digits: no '.0', no exponent.
    `column` is the adapter's column, where the value is one. -#}
{% macro _as_text(value, column=none) %}
    {% do return(adapter.dispatch('_as_text', 'identity_resolution')(value, column.dtype if column else none)) %}
{% endmacro %}


{#- typeof() is a constant, so only one branch reaches the plan. Callers repeat this, and planning all three is slow. -#}
{% macro duckdb___as_text(value, data_type) -%}
    {%- if data_type in ['VARCHAR', 'UUID', 'INTEGER', 'BIGINT'] -%}
        {%- do return('(cast(' ~ value ~ ' as varchar) collate "binary")') -%}
    {%- endif -%}
    (case
        when typeof({{ value }}) like 'DECIMAL%' then regexp_replace(cast({{ value }} as varchar), '\.0*$', '')
        when typeof({{ value }}) in ('FLOAT', 'DOUBLE') and try_cast({{ value }} as double) % 1 = 0
            then printf('%.0f', try_cast({{ value }} as double) + 0)
        else cast({{ value }} as varchar)
    end collate "binary")
{%- endmacro %}


{#- A float goes through text, since no cast to a number exists for every type. -#}
{% macro postgres___as_text(value, data_type) -%}
    {%- set text = 'cast(' ~ value ~ ' as text) collate "C"' -%}
    {%- if data_type in ['text', 'character varying', 'uuid', 'smallint', 'integer', 'bigint'] -%}
        {%- do return('(' ~ text ~ ')') -%}
    {%- endif -%}
    (case
        when pg_typeof({{ value }}) not in ('numeric'::regtype, 'float4'::regtype, 'float8'::regtype) then {{ text }}
        when {{ text }} not like '%e+%' then regexp_replace({{ text }}, '\.0*$', '')
        when abs(({{ text }})::float8) >= 9e18 or ({{ text }})::numeric % 1 <> 0 then ({{ text }})::numeric::text
        when pg_typeof({{ value }}) = 'float4'::regtype then ({{ text }})::float4::bigint::text
        else ({{ text }})::float8::bigint::text
    end collate "C")
{%- endmacro %}


{#- A float alone can print with an exponent. It goes through text, since not every type casts to a number. -#}
{% macro bigquery___as_text(value, data_type) -%}
    {%- set text = "collate(cast(" ~ value ~ " as string), '')" -%}
    {%- set float = 'safe_cast(' ~ text ~ ' as float64)' -%}
    {{ identity_resolution._by_type(data_type, 'typeof(' ~ value ~ ')', {
        'FLOAT64': 'if(%s = trunc(%s), format(\'%%.0f\', %s), %s)' | format(float, float, float, text),
    }, text) }}
{%- endmacro %}


{#- A cast to text would round a float's digits. A variant column tells its type only row by row. -#}
{% macro snowflake___as_text(value, data_type) -%}
    {%- set text = "collate(cast(" ~ value ~ " as varchar), '')" -%}
    {%- set float = 'as_double(to_variant(' ~ value ~ '))' -%}
    {{ identity_resolution._by_type(data_type if data_type != 'VARIANT', 'typeof(to_variant(' ~ value ~ '))', {
        'NUMBER|DECIMAL': 'regexp_replace(' ~ text ~ ", '[.]0*$', '')",
        'FLOAT|DOUBLE': 'iff(abs(%s) < 1e38 and %s = floor(%s), cast(cast(%s as number(38, 0)) as varchar), %s)'
            | format(float, float, float, float, text),
    }, text) }}
{%- endmacro %}


{#- On Databricks a cast keeps a column's collation, unless it goes through bytes. Outside ANSI mode a decimal zero prints as 0E-10. -#}
{% macro spark___as_text(value, data_type) -%}
    {%- set text = 'cast(cast(cast(' ~ value ~ ' as string) as binary) as string)' -%}
    {%- set branches = {'decimal.*': 'regexp_replace(' ~ text ~ ", '[.]0*$|(?<=^0)E-[0-9]+$', '')"} -%}
    {%- for type in ['float', 'double'] -%}
        {%- set float = 'try_cast(' ~ text ~ ' as ' ~ type ~ ')' -%}
        {%- set digits = 'coalesce(cast(try_cast(%s as bigint) as string), format_string(\'%%.0f\', %s))' | format(float, float) -%}
        {%- do branches.update({type: 'if(mod(%s, 1) = 0, %s, %s)' | format(float, digits, text)}) -%}
    {%- endfor -%}
    {{ identity_resolution._by_type(data_type, 'typeof(' ~ value ~ ')', branches, text) }}
{%- endmacro %}
