{#-
    Turns raw values into aliases. `relation` has the `kept` columns, and strength_N and raw_N for each slot.
    `slot_types` lists, for each slot, the types that it can hold. Gives the kept columns and, for each slot:

    strength_N, alias_N   the type and the cleaned value; alias_N is null for a missing or repeated one
    alias_key_N           null unless the value is usable
    status_N              placeholder, blocked or malformed if it is rejected; erased or allowed; else null

    The slots come out in the order of aliases, by strength and then value.
-#}
{% macro _cleaned(relation, kept, slot_types, settings) -%}
    {%- set slots = range(1, slot_types | length + 1) | list -%}
    {%- set placeholders = identity_resolution._placeholders() -%}
    {%- set kept = kept | join(', ') -%}
    with trimmed as (
        select
            {{ kept }}
            {%- for slot in slots %},
            strength_{{ slot }},
            {{ identity_resolution._trimmed('raw_' ~ slot) }} as text_{{ slot }}
            {%- endfor %}
        from {{ relation }}
        {{ identity_resolution._fence() }}
    ),

    normalized as (
        select
            *
            {%- for slot in slots %},
            {{ identity_resolution._normalized('text_' ~ slot, 'strength_' ~ slot, slot_types[slot - 1]) }} as normal_{{ slot }},
            {{ identity_resolution._unquoted('text_' ~ slot) }} as unquoted_{{ slot }}
            {%- endfor %}
        from trimmed
        {{ identity_resolution._fence() }}
    ),

    judged as (
        select
            {{ kept }}
            {%- for slot in slots %}
            {%- set is_malformed = identity_resolution._is_malformed('normal_' ~ slot, 'strength_' ~ slot, slot_types[slot - 1]) %},
            strength_{{ slot }},
            case
                when unquoted_{{ slot }} = '' then null
                when {{ is_malformed }} then text_{{ slot }}
                else normal_{{ slot }}
            end as alias_{{ slot }},
            case
                when unquoted_{{ slot }} = '' then null
                {%- if settings.has_lists %}
                when {{ identity_resolution._is_listed('allow', slot, slot_types[slot - 1]) }}
                    then case when {{ is_malformed }} then 'malformed' else 'allowed' end
                {%- endif %}
                when {{ identity_resolution._is_placeholder(slot, slot_types[slot - 1], placeholders) }} then 'placeholder'
                {%- if settings.has_lists %}
                when {{ identity_resolution._is_listed('block', slot, slot_types[slot - 1]) }} then 'blocked'
                {%- endif %}
                when {{ is_malformed }} then 'malformed'
            end as status_{{ slot }}
            {%- endfor %}
        from normalized
        {{ identity_resolution._fence() }}
    ),

    unerased as (
        {{ identity_resolution._with_stand_ins('judged', kept, slots, settings) }}
    ),

    ordered as (
        {{ identity_resolution._in_alias_order('unerased', kept, slot_types) }}
    )

    {#- The keys come first: most reads filter on them, and a row store unpacks each column before the one it wants. #}
    select
        {%- for slot in slots %}
        case
            when alias_{{ slot }} is not null and (status_{{ slot }} is null or status_{{ slot }} in ('allowed', 'erased'))
                then {{ identity_resolution._key(['alias_' ~ slot, 'strength_' ~ slot], settings) }}
        end as alias_key_{{ slot }},
        {%- endfor %}
        ordered.*
    from ordered
{%- endmacro %}


{#- Only a phone needs comparing again once it is normalized. The first test of each pair is the cheap one. -#}
{% macro _is_placeholder(slot, types, placeholders) -%}
    {%- set text = 'unquoted_' ~ slot -%}
    case when length({{ text }}) <= {{ placeholders.value | map('length') | max }} then {{ identity_resolution._lower(text) }} in ({{ placeholders.value | join(', ') }}) end
    or ({{ text }} < '1' and {{ identity_resolution._matches(text, '[-0]+') }})
    or (
        {{ identity_resolution._normalizes('strength_' ~ slot, types, ['phone']) }}
        and {{ identity_resolution._matches('normal_' ~ slot, '0+') }}
    )
    or (
        {{ identity_resolution._normalizes('strength_' ~ slot, types, ['email']) }}
        and {{ text }} like '%@%'
        and {{ identity_resolution._lower(dbt.split_part(text, "'@'", 1)) }} in ({{ placeholders.mailbox | join(', ') }})
    )
{%- endmacro %}


{% macro _is_listed(action, slot, types) -%}
    {%- set strength = 'strength_' ~ slot -%}
    {%- set entries = identity_resolution._listed(action) -%}
    {{ identity_resolution._list_entry(strength, 'unquoted_' ~ slot) }} in {{ entries }}
    {%- if types | selectattr('normalize', 'eq', 'phone') | list %}
    or (
        {{ identity_resolution._normalizes(strength, types, ['phone']) }}
        and {{ identity_resolution._list_entry(strength, 'normal_' ~ slot) }} in {{ entries }}
    )
    {%- endif %}
{%- endmacro %}


{#- The `identity_rebuilt_by` of a stored table whose rows depend on the blocked, allowed and erased values. -#}
{% macro _value_lists(settings) %}
    {% do return({'int_identity__listed_values': ['action', 'entry']} if settings.has_lists else {}) %}
{% endmacro %}


{% macro _listed(action) -%}
    (select entry from {{ identity_resolution._ref('int_identity__listed_values') }} where action = '{{ action }}')
{%- endmacro %}


{#- An erased alias keeps its place in the graph under a stand-in, or its time on a shared device would pass to others.
    One that is rejected anyway needs none, and is left empty. -#}
{% macro _with_stand_ins(relation, kept, slots, settings) -%}
    {%- if not settings.has_overrides -%}
    select * from {{ relation }}
    {%- else -%}
    select
        {{ kept }}
        {%- for slot in slots %},
        strength_{{ slot }},
        case
            when erased_{{ slot }}.entry is null then alias_{{ slot }}
            when coalesce(status_{{ slot }}, 'allowed') = 'allowed' then erased_{{ slot }}.entry
            else ''
        end as alias_{{ slot }},
        case
            when erased_{{ slot }}.entry is not null and coalesce(status_{{ slot }}, 'allowed') = 'allowed' then 'erased'
            else status_{{ slot }}
        end as status_{{ slot }}
        {%- endfor %}
    from {{ relation }}
    {%- for slot in slots %}
    left join {{ identity_resolution._listed('erase') }} as erased_{{ slot }}
        on {{ identity_resolution._stand_in(identity_resolution._alias_id('strength_' ~ slot, 'alias_' ~ slot, settings)) }} = erased_{{ slot }}.entry
    {%- endfor %}
    {%- endif -%}
{%- endmacro %}
