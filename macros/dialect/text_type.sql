{#- The type to which a value of any length can be cast. -#}
{% macro _text_type() %}
    {% do return(adapter.dispatch('_text_type', 'identity_resolution')()) %}
{% endmacro %}


{% macro default___text_type() %}
    {% do return(dbt.type_string()) %}
{% endmacro %}
