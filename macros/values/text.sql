{#- Small rules on text, as SQL expressions. -#}

{% macro _quotes() %}
    {% do return('\'"\u2018\u2019\u201c\u201d') %}
{% endmacro %}


{% macro _unquoted(text) -%}
    {{ identity_resolution._trim(text, identity_resolution._quotes()) }}
{%- endmacro %}


{#- Lower case. Warehouses disagree on two letters: the Turkish dotted I, and a Greek sigma that ends a word. -#}
{% macro _folded(text) -%}
    {{ identity_resolution._lower('replace(replace(' ~ text ~ ", '\u0130', 'i'), '\u03a3', '\u03c3')") }}
{%- endmacro %}


{#- A cheap test to put before a regular expression. -#}
{% macro _starts_with_any(text, characters) -%}
    (substring({{ text }}, 1, 1) in ({% for character in characters %}{{ identity_resolution._literal(character) }}{{ ', ' if not loop.last }}{% endfor %}))
{%- endmacro %}


{% macro _is_uuid(text) -%}
    (length({{ text }}) = 36 and {{ identity_resolution._matches(text, '[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}') }})
{%- endmacro %}


{#- Whether text is an MD5, SHA-1, SHA-256 or SHA-512 in hex. -#}
{% macro _is_hash(text) -%}
    (length({{ text }}) in (32, 40, 64, 128) and {{ identity_resolution._matches(text, '[0-9a-fA-F]+') }})
{%- endmacro %}


{#- A session id's spelling. It runs on every event, so only a text that lower() would change meets the regular expression. -#}
{% macro _spelled(text) -%}
    {%- set trimmed = identity_resolution._trimmed(text) -%}
    case
        when length({{ text }}) < 36 or lower({{ text }}) = {{ text }} then {{ trimmed }}
        when {{ identity_resolution._is_uuid(trimmed) }} then lower({{ trimmed }})
        else {{ trimmed }}
    end
{%- endmacro %}


{#- A branch of a `case`: an id that a loader wrote as 77.0 is 77. A float of more than 15 digits may have been rounded, and so be another's id. -#}
{% macro _when_whole_number(text) -%}
    when {{ text }} like '%.0%' and {{ identity_resolution._matches(text, '-?(0|[1-9][0-9]{0,14})[.]0+') }}
        then {{ identity_resolution._replace_matches(text, '[.]0+', '') }}
{%- endmacro %}


{% macro _bare_mailbox(email) -%}
    {{ identity_resolution._replace_matches(email, '[.]|[+@][^\n]*', '') }}
{%- endmacro %}


{#- Whether a row's alias_type is among the types. -#}
{% macro _is_of(types) -%}
    alias_type in ({% for type in types %}{{ identity_resolution._literal(type.name) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{#- Whether a column of strengths is that of an email. -#}
{% macro _is_email(strength, settings) -%}
    {{ identity_resolution._is_one_of(strength, identity_resolution._strengths(settings, 'normalize', ['email'])) }}
{%- endmacro %}
