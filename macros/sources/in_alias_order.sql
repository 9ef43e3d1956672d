{#-
    Sorts the slots of one type by value and empties the repeats, so that "the strongest alias of a row" is
    simply its first slot. Slots of different types are in order already.
-#}
{% macro _in_alias_order(relation, kept, slot_types) -%}
    {%- set rivals = {} -%}
    {%- for types in slot_types -%}
        {%- set slot = loop.index -%}
        {%- do rivals.update({slot: []}) -%}
        {%- for others in slot_types -%}
            {%- if loop.index != slot and others | select('in', types) | list -%}
                {%- do rivals[slot].append(loop.index) -%}
            {%- endif -%}
        {%- endfor -%}
    {%- endfor -%}

    {%- if not rivals.values() | select | list -%}
    select * from {{ relation }}
    {%- else -%}
    select
        {{ kept }}
        {%- for slot in rivals %},
        strength_{{ slot }}
        {%- for column in ['alias', 'status'] %},
        case
            {%- for other in [slot] + rivals[slot] %}
            when place_{{ other }} = {{ slot }} then {{ column }}_{{ other }}
            {%- endfor %}
        end as {{ column }}_{{ slot }}
        {%- endfor %}
        {%- endfor %}
    from (
        select
            *
            {%- for slot in rivals %},
            case
                when alias_{{ slot }} is null then null
                {%- for other in rivals[slot] if other < slot %}
                when strength_{{ other }} = strength_{{ slot }} and alias_{{ other }} = alias_{{ slot }} then null
                {%- endfor %}
                else {{ slot }}
                    {%- for other in rivals[slot] %}
                    {%- if other < slot %}
                    - case when strength_{{ other }} = strength_{{ slot }} and alias_{{ other }} > alias_{{ slot }} then 1
                        when strength_{{ other }} = strength_{{ slot }} and alias_{{ other }} is null then 1 else 0 end
                    {%- else %}
                    + case when strength_{{ other }} = strength_{{ slot }} and alias_{{ other }} < alias_{{ slot }} then 1 else 0 end
                    {%- endif %}
                    {%- endfor %}
            end as place_{{ slot }}
            {%- endfor %}
        from {{ relation }}
        {{ identity_resolution._fence() }}
    ) as placed
    {%- endif -%}
{%- endmacro %}
