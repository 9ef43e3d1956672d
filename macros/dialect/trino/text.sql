{#- Trino's branches of the primitives on text. The file of each primitive, one folder up, says what it must do. -#}

{#- A cast prints 1.5 as 1.5E0. A float goes through text, since not every type casts to a number. -#}
{% macro trino___as_text(value, data_type) -%}
    {%- set text = 'cast(' ~ value ~ ' as varchar)' -%}
    {%- set branches = {'decimal.*': identity_resolution._replace_matches(text, '[.]0*$', '')} -%}
    {%- for type in ['real', 'double'] -%}
        {%- set float = 'cast(try_cast(' ~ text ~ ' as ' ~ type ~ ') as double)' -%}
        {%- set digits = 'coalesce(cast(try_cast(' ~ float ~ " as bigint) as varchar), format('%.0f', " ~ float ~ '))' -%}
        {%- do branches.update({type: 'if(mod(' ~ float ~ ', 1) = 0, ' ~ digits ~ ", format('%s', " ~ float ~ '))'}) -%}
    {%- endfor -%}
    {{ identity_resolution._by_type(data_type, 'typeof(' ~ value ~ ')', branches, text) }}
{%- endmacro %}


{% macro trino___hash(values) -%}
    from_big_endian_64(xxhash64(to_utf8({{ identity_resolution._joined(values) }})))
{%- endmacro %}


{% macro trino___md5(text) -%}
    lower(to_hex(md5(to_utf8({{ text }}))))
{%- endmacro %}


{% macro trino___sha256(text) -%}
    lower(to_hex(sha256(to_utf8({{ text }}))))
{%- endmacro %}


{% macro trino___matches(text, pattern) -%}
    regexp_like({{ text }}, {{ identity_resolution._literal('\\A(?:' ~ pattern ~ ')\\z') }})
{%- endmacro %}


{% macro trino___replace_matches(text, pattern, replacement) -%}
    {{ identity_resolution.spark___replace_matches(text, pattern, replacement) }}
{%- endmacro %}


{% macro trino___trim(text, characters) -%}
    {{ identity_resolution.bigquery___trim(text, characters) }}
{%- endmacro %}


{% macro trino___split_rows(rows, column, delimiter, name) -%}
    select lists.*, parts.{{ name }}
    from {{ rows }} as lists
    cross join unnest(split(lists.{{ column }}, {{ delimiter }})) as parts ({{ name }})
{%- endmacro %}
