{% macro _seen_within(time, days, settings) -%}
    {{ identity_resolution._local_date(time, settings.timezone) }} >= {{ identity_resolution._days_ago(days, settings) }}
{%- endmacro %}


{#- Whether an alias is in a list from _value_list, by its value in any letter case or by its alias_id. -#}
{% macro _is_known(entries, alias_type, alias, alias_id) -%}
    (
        false
        {%- for type in entries | map(attribute='type') | unique %}
        {%- set values %}
            {%- for entry in entries if entry.type == type %}
                {{- identity_resolution._literal(entry.value | trim | lower) }}{{ ', ' if not loop.last }}
            {%- endfor %}
        {%- endset %}
        or (
            ({{ identity_resolution._lower(alias) }} in ({{ values }}) or {{ alias_id }} in ({{ values }}))
            {{ 'and ' ~ alias_type ~ ' = ' ~ identity_resolution._literal(type) if type }}
        )
        {%- endfor %}
    )
{%- endmacro %}
