{#- Lower-case hex MD5 of UTF-8 text. -#}
{% macro _md5(text) %}
    {% do return(adapter.dispatch('_md5', 'identity_resolution')(text)) %}
{% endmacro %}


{% macro default___md5(text) -%}
    md5({{ text }})
{%- endmacro %}


{% macro bigquery___md5(text) -%}
    to_hex(md5({{ text }}))
{%- endmacro %}
