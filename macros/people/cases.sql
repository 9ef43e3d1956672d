{#- The strengths of the devices and phones, which are the weak ways to join two people. -#}
{% macro _weak_strengths(settings) %}
    {% do return((
        identity_resolution._strengths(settings, 'normalize', ['phone']) + identity_resolution._strengths(settings, 'kind', ['device'])
        + identity_resolution._strengths(settings, 'bridges', ['evidence'])
    ) | select('ge', settings.person_strength) | unique | list) %}
{% endmacro %}


{#-
    The select list of one kind of case in the review. Give SQL for the columns that it has, by name; the rest are null.
    The keys are of nodes: the two sides, what lies between them, and the ends of the override that would reverse it.
-#}
{% macro _case() -%}
    {%- for name in ['reason', 'detail', 'evidence', 'first_names', 'action'] %}
    {{ kwargs.get(name) or identity_resolution._null_text() }} as {{ name }},
    {%- endfor %}
    {%- for name in ['doubt', 'score'] %}
    {{ identity_resolution._big(kwargs.get(name, 'null')) }} as {{ name }},
    {%- endfor %}
    {#- A key's type differs between warehouses. #}
    {%- for name in ['side_key', 'other_side_key', 'via_key', 'alias_key', 'other_alias_key'] %}
    {{ kwargs.get(name) or 'nullif(%s, %s)' | format(kwargs.side_key, kwargs.side_key) }} as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
