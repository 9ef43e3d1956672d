{#- Text as a SQL literal. Every configured value passes through here. Most need no escape, and a dispatch is slow. -#}
{% macro _literal(text) -%}
    {{ adapter.dispatch('_literal', 'identity_resolution')(text) if modules.re.search("[^ -~]|['\\\\$]", text | string) else "'" ~ text ~ "'" }}
{%- endmacro %}


{% macro default___literal(text) -%}
    '{{ text | replace("'", "''") }}'
{%- endmacro %}


{#- After a comment with an apostrophe, DuckDB turns a no-break space in a literal into a plain one. -#}
{% macro duckdb___literal(text) -%}
    {%- set literal = identity_resolution.default___literal(text) -%}
    {{ '(' ~ literal | replace('\u00a0', "' || chr(160) || '") ~ ')' if '\u00a0' in literal else literal }}
{%- endmacro %}


{% macro _backslashed(text) -%}
    '{{ text | replace('\\', '\\\\') | replace("'", "\\'") | replace('\n', '\\n') | replace('\r', '\\r') }}'
{%- endmacro %}


{% macro bigquery___literal(text) -%}
    {{ identity_resolution._backslashed(text) }}
{%- endmacro %}


{% macro snowflake___literal(text) -%}
    {{ identity_resolution._backslashed(text) }}
{%- endmacro %}


{#- Spark fills in ${name} from its settings and environment, even inside a literal. -#}
{% macro spark___literal(text) -%}
    {{ identity_resolution._backslashed(text) | replace('${', '\\u0024{') }}
{%- endmacro %}
