{#- Text with each match of a regular expression replaced. In the replacement, \1 is the first group. -#}
{% macro _replace_matches(text, pattern, replacement) %}
    {% do return(adapter.dispatch('_replace_matches', 'identity_resolution')(text, pattern, replacement)) %}
{% endmacro %}


{% macro default___replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ identity_resolution._literal(pattern) }}, {{ identity_resolution._literal(replacement) }})
{%- endmacro %}


{% macro postgres___replace_matches(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ identity_resolution._literal(pattern) }}, {{ identity_resolution._literal(replacement) }}, 'g')
{%- endmacro %}


{% macro duckdb___replace_matches(text, pattern, replacement) -%}
    {{ identity_resolution.postgres___replace_matches(text, pattern, replacement) }}
{%- endmacro %}


{% macro spark___replace_matches(text, pattern, replacement) -%}
    {{ identity_resolution.default___replace_matches(text, pattern, replacement | replace('\\', '$')) }}
{%- endmacro %}
