{#- Any other alias is a person of its own, just as one that no source has seen, so it need not be looked up. -#}
{% macro _joined_aliases() -%}
    (select * from {{ identity_resolution._ref('identity__user_aliases') }} where (merged_id <> alias_id or is_shared) {{ identity_resolution._needed_marker() }})
{%- endmacro %}


{#-
    Who each set is, before time is considered. `sets` has the `kept` columns and the columns of _cleaned.
    timed_N is the alias_id of each shared alias whose windows come before this answer.
    Aliases are found by key or, with `by_id`, by the columns own_id_N, which is slower but needs no collision check.
-#}
{% macro _set_answers(sets, slots, settings, by_id=false, kept=['set_key']) -%}
    {%- set device = settings.device_strength -%}
    with known as (
        select
            {{ 'alias_id' if by_id else '_alias_key' }} as lookup_key,
            alias_id,
            merged_id,
            {{ identity_resolution._account_id('aliases', settings) }} as account_id,
            is_identified,
            is_shared
        from {{ identity_resolution._joined_aliases() }} as aliases
    ),

    looked_up as (
        select
            sets.{{ kept | join(', sets.') }}
            {%- for slot in slots %}
            {%- set known = 'known_' ~ slot %}
            {%- set strength = 'sets.strength_' ~ slot %}
            {%- set is_live = 'sets.alias_key_%s is not null and common_%s.alias_key is null' | format(slot, slot) %}
            {%- set is_visible = is_live ~ " and coalesce(sets.status_%s, '') <> 'erased'" | format(slot) %}
            {%- set own_id = 'sets.own_id_' ~ slot if by_id else identity_resolution._alias_id(strength, 'sets.alias_' ~ slot, settings) %},
            {{ strength }} >= {{ device }} as is_device_{{ slot }},
            {{ is_live }} as is_live_{{ slot }},
            sets.alias_{{ slot }} is not null and not ({{ is_live }}) as is_rejected_{{ slot }},
            {#- An erased alias has no id, and decides for nobody. #}
            coalesce({{ known }}.alias_id, case when {{ is_visible }} then {{ own_id }} end) as alias_id_{{ slot }},
            {{ known }}.merged_id as merged_id_{{ slot }},
            case
                when {{ known }}.alias_id is not null then {{ known }}.account_id
                when {{ strength }} = 0 and {{ is_visible }} then sets.alias_{{ slot }}
            end as account_id_{{ slot }},
            coalesce({{ known }}.is_shared, false) as is_shared_{{ slot }},
            coalesce(
                {{ known }}.is_identified and not {{ known }}.is_shared,
                {{ is_live }} and ({{ strength }} < {{ device }} or not ({{ is_visible }}))
            ) as decides_{{ slot }}
            {%- endfor %}
        from {{ sets }} as sets
        {%- for slot in slots %}
        {%- set key = ('sets.own_id_' if by_id else 'sets.alias_key_') ~ slot %}
        left join {{ identity_resolution._keyed('known', 'lookup_key') }} as known_{{ slot }}
            on {{ key }} = known_{{ slot }}.lookup_key
        left join {{ identity_resolution._ref('int_identity__too_common') }} as common_{{ slot }}
            on {{ key }} = common_{{ slot }}.{{ 'alias_id' if by_id else 'alias_key' }}
        {%- endfor %}
        {{ identity_resolution._fence() }}
    ),

    decided as (
        select
            *,
            case {%- for slot in slots %} when decides_{{ slot }} then not is_device_{{ slot }}{% endfor %} else false end as is_direct
        from looked_up
    )

    select
        {{ kept | join(', ') }},
        case
            {%- for slot in slots %}
            when decides_{{ slot }} then coalesce(merged_id_{{ slot }}, alias_id_{{ slot }})
            {%- endfor %}
            {%- for slot in slots %}
            when is_shared_{{ slot }} then alias_id_{{ slot }}
            when is_live_{{ slot }} then coalesce(merged_id_{{ slot }}, alias_id_{{ slot }})
            {%- endfor %}
        end as merged_id,
        case {%- for slot in slots %} when decides_{{ slot }} then account_id_{{ slot }}{% endfor %} end as account_id,
        case
            {%- for slot in slots %}
            when decides_{{ slot }} then case
                when alias_id_{{ slot }} is null then 'none' when is_device_{{ slot }} then 'stitched' else 'direct'
            end
            {%- endfor %}
            {%- for slot in slots %}
            when is_shared_{{ slot }} then 'ambiguous'
            when is_live_{{ slot }} then 'anonymous'
            {%- endfor %}
            else 'none'
        end as resolution,
        coalesce({% for slot in slots %}case when is_device_{{ slot }} then alias_id_{{ slot }} end, {% endfor %}null) as device_alias_id,
        {%- for slot in slots %}
        case
            when is_shared_{{ slot }} and not is_direct {%- for earlier in slots[:slot - 1] %} and not decides_{{ earlier }}{% endfor %}
                then alias_id_{{ slot }}
        end as timed_{{ slot }},
        {%- endfor %}
        {% for slot in slots %}(is_device_{{ slot }} and is_shared_{{ slot }}){{ ' or ' if not loop.last }}{% endfor %} as is_shared_device,
        {% for slot in slots %}(not is_device_{{ slot }} and alias_id_{{ slot }} is not null){{ ' or ' if not loop.last }}{% endfor %} as has_direct_alias,
        {% for slot in slots %}is_rejected_{{ slot }}{{ ' or ' if not loop.last }}{% endfor %} as has_rejected_value
    from decided
{%- endmacro %}
