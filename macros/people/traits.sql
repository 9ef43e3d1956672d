{#- Each policy, as the order in which it ranks the values of the n-th trait. -#}
{% macro _trait_orders(number) %}
    {% set latest = 'last_seen_at desc nulls last, source_number' %}
    {% do return({
        'latest': latest,
        'earliest': 'first_seen_at asc nulls last, source_number',
        'most_frequent': 'frequency_' ~ number ~ ' desc, ' ~ latest,
        'source_order': 'source_number, last_seen_at desc nulls last',
    }) %}
{% endmacro %}


{#-
    Whether the raw_N columns of a source hold an erased alias. The sets cannot tell: they miss rows that arrived
    after they were read, and keep no trace of an erased value that was also rejected.
-#}
{% macro _holds_erased(source, settings) -%}
    coalesce(
        {%- for slot in source.slots if settings.has_overrides %}
        {%- set text = identity_resolution._trimmed('raw_' ~ loop.index) %}
        {%- set normalized = identity_resolution._normalized(text, slot.type.strength, [slot.type]) %}
        {%- for spelling in [text] + ([] if slot.type.normalize == 'exact' else [normalized]) %}
        {{ identity_resolution._stand_in(identity_resolution._alias_id(slot.type.strength, spelling, settings)) }}
            in {{ identity_resolution._listed('erase') }} or
        {%- endfor %}
        {%- endfor %}
        false, false
    )
{%- endmacro %}
