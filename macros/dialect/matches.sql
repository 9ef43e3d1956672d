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
