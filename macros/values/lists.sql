{#- Blocked and allowed values, from the vars and the overrides. -#}

{#- The listed values as an input of _spellings, once for each type that they apply to. Empty if there are none. -#}
{% macro _listed_rows(types, settings, listed) -%}
    {%- set null = identity_resolution._null_text() -%}
    {%- set typed = 'cast(%s as ' ~ identity_resolution._text_type() ~ ')' -%}
    {%- set selects = ['select ' ~ identity_resolution._tenant() ~ 'action, alias_type as listed_type, alias as raw_text from ' ~ listed ~ ' as overrides'] if listed else [] -%}
    {%- for action, entries in [('block', settings.blocked_values), ('allow', settings.allowed_values)] -%}
        {%- for entry in entries if not entry.pattern -%}
            {%- do selects.append(
                "select " ~ (null ~ ' as tenant, ' if identity_resolution._has_tenants() else '') ~ typed | format("'" ~ action ~ "'") ~ ' as action, '
                ~ (typed | format(identity_resolution._literal(entry.type)) if entry.type else null)
                ~ ' as listed_type, ' ~ typed | format(identity_resolution._literal(entry.value)) ~ ' as raw_text'
            ) -%}
        {%- endfor -%}
    {%- endfor -%}
    {%- if selects -%}
    (
        select {{ identity_resolution._tenant() }} action, alias_type, raw_text, {{ null }} as region
        from (
            {{ selects | join('\n            union all ') }}
        ) as given
        cross join (
            {%- for type in types %}
            {{ 'union all ' if not loop.first -}}
            select cast('{{ type.name }}' as {{ dbt.type_string() }}) as alias_type, cast('{{ type.get('base') or type.name }}' as {{ dbt.type_string() }}) as base_type
            {%- endfor %}
        ) as alias_types
        where listed_type is null or listed_type = alias_type or listed_type = base_type
    ) as listed_rows
    {%- endif -%}
{%- endmacro %}


{#- Whether listed_spellings has a row's `key` under the action: for all tenants, or for its own. -#}
{% macro _is_on_list(key, action) -%}
    {%- set listed = "from listed_spellings where action = '%s' and %s is not null" | format(action, key) -%}
    {%- if identity_resolution._has_tenants() -%}
        ({{ key }} in (select {{ key }} {{ listed }} and tenant is null)
        or {{ identity_resolution._in_tenant(key) }} in (select {{ identity_resolution._in_tenant(key) }} {{ listed }} and tenant is not null))
    {%- else -%}
        {{ key }} in (select {{ key }} {{ listed }})
    {%- endif -%}
{%- endmacro %}


{#- Whether a row of _spellings is listed under the action, by value or by pattern. Empty if none can be. -#}
{% macro _is_listed(action, entries, types, listed_rows) %}
    {% set key = "alias_type || ':' || value_compared" %}
    {% set tests = [identity_resolution._is_on_list(key, action)] if listed_rows else [] %}
    {#- One regular expression for all of a type's patterns is many times quicker than one for each. -#}
    {% for name in entries | selectattr('pattern') | map(attribute='type') | unique(case_sensitive=true) %}
        {% set meant = [] %}
        {% for type in types if name is none or name in [type.name, type.get('base')] %}
            {% do meant.append(type) %}
        {% endfor %}
        {% if meant %}
            {% set pattern = identity_resolution._globs_pattern(entries | selectattr('type', 'eq', name), name and meant[0].normalize == 'phone') %}
            {% do tests.append(
                '(' ~ identity_resolution._is_of(meant) ~ ' and (' ~ identity_resolution._matches('value_compared', pattern)
                ~ ' or (value_alias <> value_compared and ' ~ identity_resolution._matches(identity_resolution._folded('value_alias'), pattern) ~ ')))'
            ) %}
        {% endif %}
    {% endfor %}
    {% do return(tests | join('\n                or ')) %}
{% endmacro %}


{#- The entries' globs as one regular expression in lower case. A phone's loses its punctuation, as the phone does. -#}
{% macro _globs_pattern(entries, is_phone) -%}
    {%- for entry in entries if entry.pattern -%}
        {%- for character in entry.pattern | trim | replace('\u0130', 'i') | replace('\u03a3', '\u03c3') | lower if not (is_phone and character in ' ()+.-') -%}
            {{ {'*': '[^\n]*', '?': '[^\n]'}.get(character, '\\' ~ character if character in '\\.^$+|()[]{}' else character) }}
        {%- endfor -%}
        {{ '|' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
