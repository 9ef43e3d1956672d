{#- A *set* is one combination of a source's raw identifiers. These are the parts of int_identity__day_values that vary with the sources. -#}

{#- The stored column with a value as its source has it. Redshift reserves the word. -#}
{% macro _raw_column() -%}
    {{ identity_resolution._output_name('raw') }}
{%- endmacro %}


{#- One row for each raw value of each set that an opened source has on the `days`. -#}
{% macro _set_values(source, days, settings) -%}
    {%- set parts = identity_resolution._set_parts(source) -%}
    {%- set sets -%}
    (
        select
            *,
            {{ identity_resolution._key(parts, settings) }} as set_key,
            case {%- for slot in source.slots %} when raw_{{ loop.index }} is not null then {{ loop.index }}{% endfor %} else 1 end as first_slot,
            0 {%- for slot in source.slots %} + case when raw_{{ loop.index }} <> '' then 1 else 0 end{% endfor %} as value_count
        from (
            select distinct * from {{ identity_resolution._source_rows(source, identity_resolution._set_columns(source), days) }} as source_rows
        ) as distinct_rows
        {{ identity_resolution._fence() }}
    )
    {%- endset -%}
    {#- An account that only repeats a cookie or an email of its row is an *echo*. -#}
    {%- set is_echo -%}
    case
        {%- for slot in source.slots %}
        {%- set number = loop.index %}
        {%- for other in source.slots %}
        {%- if slot.type.kind == 'account' and not slot.role and not other.role and (other.type.kind == 'device' or other.type.normalize == 'email') %}
        when slot = {{ number }} and raw_{{ loop.index }} is not null and lower(trim(raw_{{ number }})) = lower(trim(raw_{{ loop.index }})) then true
        {%- endif %}
        {%- endfor %}
        {%- endfor %}
        when true then false
    end
    {%- endset -%}
    {{ identity_resolution._unpivoted(sets, source.slots, {
        'set_key': 'set_key',
        'set_check': 'case when slot = first_slot then ' ~ identity_resolution._hash(["'check ' || " ~ identity_resolution._joined(parts)]) ~ ' end',
        'source_name': identity_resolution._source_name(source),
        'can_link': 'can_link',
        'given_type': identity_resolution._by_slot(source.slots | map(attribute='given') | list),
        'slot_role': identity_resolution._by_slot(source.slots | map(attribute='role') | list),
        'is_echo': is_echo,
        'is_first': 'slot = first_slot',
        'is_only': 'value_count = 1',
        'region': 'region',
    }) }}
{%- endmacro %}


{#- A value's alias type under its source's namespace. Null if the source no longer has that identifier. -#}
{% macro _alias_type_now(sources) -%}
    case
        when source_name = '' then given_type
        {%- for source in sources %}
        when source_name = {{ identity_resolution._literal(source.name) }} then case given_type
            {%- for slot in source.slots | unique(attribute='given', case_sensitive=true) %} when '{{ slot.given }}' then '{{ slot.type.name }}'{% endfor %} end
        {%- endfor %}
    end
{%- endmacro %}
