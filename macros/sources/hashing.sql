{#- What int_identity__members must see to when `store: sha256` is turned on or off. -#}

{#- A value's type for cleaning. One that its source no longer names is stored all the same, so it must be hashed too. -#}
{% macro _cleaning_type(sources, settings) -%}
    coalesce(
        {{ identity_resolution._alias_type_now(sources) }},
        case when {{ identity_resolution._is_one_of_texts('given_type', settings.hashed_types | map(attribute='name') | list) }} then given_type end
    )
{%- endmacro %}


{#- The stand-in that a value had before it was hashed. -#}
{% macro _clear_stand_in(value) -%}
    {{ identity_resolution._stand_in(identity_resolution._alias_id('alias_type', value)) }}
{%- endmacro %}


{#- Without hashing, expired rows would join nobody, and the erasures would name nobody. -#}
{% macro _check_still_hashed(previous, settings) %}
    {% set load_days = identity_resolution._previous('int_identity__load_days') %}
    {% set erasures = identity_resolution._previous('int_identity__erasures') %}
    {% set query %}
        select given_type from {{ previous }}
        where
            substring({{ identity_resolution._raw_column() }}, 1, 71) = 'sha256:' || alias
            and not {{ identity_resolution._is_one_of_texts('given_type', settings.hashed_types | map(attribute='name') | list) }}
            and (
                source_name in (select days.source_name from {{ load_days }} as days where days.expired_count > 0)
                or (select count(*) from {{ erasures }} as erasures where not erasures._is_gone) > 0
            )
        limit 1
    {% endset %}
    {% for row in (run_query(query) if load_days and erasures else []) %}
        {% do identity_resolution._fail(
            "identity_identifiers, type '" ~ row[0] ~ "' was stored as sha256, and expired rows or erasures know its values by hash alone. "
            ~ 'Nothing was written. Put store: sha256 back, or build in a new schema and erase those people again.'
        ) %}
    {% endfor %}
{% endmacro %}


{#- The tables that the settings no longer use may hold values from before they were hashed. -#}
{% macro _after_members(members) %}
    {% if identity_resolution._settings().hashed_types and not identity_resolution._plan().since %}
        {% do identity_resolution._drop_unused_tables() %}
    {% endif %}
{% endmacro %}
