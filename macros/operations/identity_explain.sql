{#- Prints an alias's person or, given `other`, what joins two aliases or keeps them apart. See _operations.yml. -#}
{% macro identity_explain(alias=none, other=none, format='text', limit=50, search_limit=200000, tenant=none) %}
    {% do identity_resolution._check_choice('the argument format', format, ['text', 'mermaid']) %}
    {% set limit = identity_resolution._whole_number('the argument limit', limit, 1) %}
    {% set found = identity_resolution._explanation(alias, limit, tenant) if other is none
        else identity_resolution._comparison(alias, other, limit, search_limit, tenant) %}
    {% if format == 'mermaid' %}
        {% set lines = identity_resolution._mermaid_lines(found) %}
    {% elif other is none %}
        {% set lines = identity_resolution._explanation_lines(found) %}
    {% else %}
        {% set lines = identity_resolution._comparison_lines(found) %}
    {% endif %}
    {% do identity_resolution._print_unlogged(lines) %}
{% endmacro %}
