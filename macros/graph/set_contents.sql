{#- The tables of sets: the sources' and, as sets of two with no source, key or time, the overrides' links. -#}
{% macro _set_tables(settings) %}
    {% set tables = [{
        'relation': identity_resolution._ref('int_identity__sets'),
        'slots': settings.slots,
        'filter': 'true',
        'columns': 'source_name, set_key, can_link, row_count, first_seen_at, last_seen_at, false as is_override',
    }] %}
    {% if settings.has_overrides %}
        {% set no_time = identity_resolution._timestamp(none) %}
        {% do tables.append({
            'relation': identity_resolution._ref('int_identity__override_links'),
            'slots': [1, 2],
            'filter': "action = 'link'",
            'columns': identity_resolution._null_text() ~ ' as source_name, nullif(alias_key_1, alias_key_1) as set_key, '
                ~ 'true as can_link, 0 as row_count, '
                ~ no_time ~ ' as first_seen_at, ' ~ no_time ~ ' as last_seen_at, true as is_override',
        }) %}
    {% endif %}
    {% do return(tables) %}
{% endmacro %}


{#- One row for each value of each set, rejected ones too unless `usable_only`. -#}
{% macro _members(settings, usable_only=false) -%}
    (
    {%- for table in identity_resolution._set_tables(settings) %}
    {%- for slot in table.slots %}
        select
            {{ table.columns }},
            {{ slot }} as slot,
            strength_{{ slot }} as strength,
            alias_{{ slot }} as alias,
            alias_key_{{ slot }} as alias_key,
            status_{{ slot }} as status
        from {{ table.relation }}
        where {{ table.filter }} and {{ ('alias_key_%s is not null' if usable_only else "alias_%s <> ''") | format(slot) }}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
    )
{%- endmacro %}


{#- One row for each two aliases of a set that links. `a` is the earlier in the order of aliases. -#}
{% macro _pairs(settings) -%}
    (
    {%- for table in identity_resolution._set_tables(settings) %}
    {%- for first in table.slots[:-1] %}
    {%- for second in table.slots[first:] %}
        select * from (
            select
                {{ table.columns }}
                {%- for end, slot in [('a', first), ('b', second)] %},
                strength_{{ slot }} as strength_{{ end }},
                alias_{{ slot }} as alias_{{ end }},
                alias_key_{{ slot }} as key_{{ end }},
                status_{{ slot }} as status_{{ end }}
                {%- endfor %}
            from {{ table.relation }}
            where {{ table.filter }}
        ) as slot_pair
        where can_link and key_a is not null and key_b is not null
        {{ 'union all' if not loop.last }}
    {%- endfor %}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
        {{ 'union all' if not loop.last }}
    {%- endfor %}
    )
{%- endmacro %}


{#- An aggregate: the distinct source_names of a group, sorted and joined by commas. -#}
{% macro _source_names(settings) -%}
    substr(
        ''
        {%- for name in settings.sources | map(attribute='name') | sort(case_sensitive=true) %}
        || max(case when source_name = {{ identity_resolution._literal(name) }} then {{ identity_resolution._literal(', ' ~ name) }} else '' end)
        {%- endfor %},
        3
    )
{%- endmacro %}
