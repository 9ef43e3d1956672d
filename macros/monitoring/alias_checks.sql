{% macro _seen_within(time, days, settings) -%}
    {{ identity_resolution._local_date(time, settings.timezone) }} >= {{ identity_resolution._days_ago(days, settings) }}
{%- endmacro %}


{#- Whether an alias is in a list from _value_list, by its value in any letter case or by its alias_id. -#}
{% macro _is_known(entries, alias_type, alias, alias_id) -%}
    (
        false
        {%- for type in entries | map(attribute='type') | unique %}
        {%- set values = entries | selectattr('type', 'eq', type) | map(attribute='value') | map('trim') | map('lower') | list %}
        or (
            ({{ identity_resolution._is_one_of_texts(identity_resolution._lower(alias), values) }} or {{ identity_resolution._is_one_of_texts(alias_id, values) }})
            {{ 'and ' ~ alias_type ~ ' = ' ~ identity_resolution._literal(type) if type }}
        )
        {%- endfor %}
    )
{%- endmacro %}
