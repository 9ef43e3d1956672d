{#- Text from _as_text in lower case, still compared byte by byte. -#}
{% macro _lower(text) %}
    {% do return(adapter.dispatch('_lower', 'identity_resolution')(text)) %}
{% endmacro %}


{% macro default___lower(text) -%}
    lower({{ text }})
{%- endmacro %}


{#- Under "C", lower() would fold ASCII alone. -#}
{% macro postgres___lower(text) -%}
    (lower({{ text }} collate "default") collate "C")
{%- endmacro %}
