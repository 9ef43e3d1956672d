{#- Whether the whole text matches a regular expression. -#}
{% macro _matches(text, pattern) %}
    {% do return(adapter.dispatch('_matches', 'identity_resolution')(text, pattern)) %}
{% endmacro %}


{% macro duckdb___matches(text, pattern) -%}
    regexp_full_match({{ text }}, {{ identity_resolution._literal(pattern) }})
{%- endmacro %}


{% macro postgres___matches(text, pattern) -%}
    ({{ text }} ~ {{ identity_resolution._literal('^(?:' ~ pattern ~ ')$') }})
{%- endmacro %}


{% macro bigquery___matches(text, pattern) -%}
    regexp_contains({{ text }}, {{ identity_resolution._literal('^(?:' ~ pattern ~ ')$') }})
{%- endmacro %}


{% macro snowflake___matches(text, pattern) -%}
    regexp_like({{ text }}, {{ identity_resolution._literal(pattern) }})
{%- endmacro %}


{#- Java's $ would also match before a final line end. -#}
{% macro spark___matches(text, pattern) -%}
    ({{ text }} rlike {{ identity_resolution._literal('^(?:' ~ pattern ~ ')\\z') }})
{%- endmacro %}
