{#- The parts of the rules on values, as SQL expressions. -#}

{% macro _trimmed(text) -%}
    {{ identity_resolution._trim(text, ' \t\r\n\u00a0') }}
{%- endmacro %}


{#- Values are compared with placeholders, and with blocked and allowed values, in lower case and without their quotes. -#}
{% macro _unquoted(text) -%}
    {{ identity_resolution._trim(text, '\'"\u2018\u2019\u201c\u201d') }}
{%- endmacro %}


{#- Whether a strength is that of one of the types with the given `normalize`. -#}
{% macro _normalizes(strength, types, ways) -%}
    {%- set strengths = types | selectattr('normalize', 'in', ways) | map(attribute='strength') | unique | list -%}
    {{ strength ~ ' in (' ~ strengths | join(', ') ~ ')' if strengths else 'false' }}
{%- endmacro %}


{% macro _normalized(text, strength, types) -%}
    case
        when {{ identity_resolution._normalizes(strength, types, ['lower', 'email']) }} then {{ identity_resolution._lower(text) }}
        when {{ identity_resolution._normalizes(strength, types, ['phone']) }} then {{ identity_resolution._replace_matches(text, '[^0-9]+', '') }}
        else {{ text }}
    end
{%- endmacro %}


{% macro _is_malformed(normalized, strength, types) -%}
    (
        ({{ identity_resolution._normalizes(strength, types, ['email']) }} and {{ normalized }} not like '_%@_%')
        or ({{ identity_resolution._normalizes(strength, types, ['phone']) }} and length({{ normalized }}) < 7)
    )
{%- endmacro %}


{% macro _alias_id(strength, alias, settings) -%}
    {{ identity_resolution._md5(identity_resolution._type_name(strength, settings) ~ " || ':' || " ~ alias) }}
{%- endmacro %}


{#- What takes the place of an erased alias's value. -#}
{% macro _stand_in(alias_id) -%}
    ('erased:' || {{ identity_resolution._md5("'erased:' || " ~ alias_id) }})
{%- endmacro %}


{#- A blocked or allowed value as int_identity__listed_values holds it: hashed, as it may be erased later. -#}
{% macro _list_entry(strength, unquoted) -%}
    {{ identity_resolution._md5('cast(' ~ strength ~ ' as ' ~ dbt.type_string() ~ ") || ':' || " ~ identity_resolution._lower(unquoted)) }}
{%- endmacro %}


{#- Integer keys stand for aliases and sets in every join. Tables that define them check for collisions. -#}
{% macro _key(values, settings) -%}
    {{ identity_resolution._hash(([settings.key_salt] if settings.key_salt else []) + values) }}
{%- endmacro %}


{% macro _start_of_time() -%}
    {{ identity_resolution._timestamp('1970-01-01 00:00:00') }}
{%- endmacro %}


{% macro _end_of_time() -%}
    {{ identity_resolution._timestamp('2200-01-01 00:00:00') }}
{%- endmacro %}


{% macro _known_time(time) -%}
    case when {{ time }} > {{ identity_resolution._start_of_time() }} and {{ time }} < {{ identity_resolution._end_of_time() }} then {{ time }} end
{%- endmacro %}


{% macro _null_text() -%}
    cast(null as {{ dbt.type_string() }})
{%- endmacro %}
