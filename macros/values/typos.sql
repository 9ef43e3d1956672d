{#- The place of the first character at which two texts differ. No edit distance is the same on every warehouse. -#}
{% macro _first_difference(a, b, longest) -%}
    case
        when {{ a }} is null or {{ b }} is null or {{ a }} = {{ b }} then null
        {%- for place in range(1, longest) %}
        when substring({{ a }}, {{ place }}, 1) <> substring({{ b }}, {{ place }}, 1) then {{ place }}
        {%- endfor %}
        else {{ longest }}
    end
{%- endmacro %}


{#-
    Whether two texts that first differ `at` a place are one character apart: changed, added, dropped or swapped with
    the next. The lengths and the last characters rule most pairs out cheaply.
-#}
{% macro _is_typo(a, b, at) -%}
    (
        abs(length({{ a }}) - length({{ b }})) <= 1
        and ({{ at }} + 1 >= length({{ a }}) or {{ identity_resolution._end_alike(a, b, 1) }})
        and greatest(length({{ a }}), length({{ b }})) > 3
        and (
            substring({{ a }}, {{ at }} + 1) in (substring({{ b }}, {{ at }} + 1), substring({{ b }}, {{ at }}))
            or substring({{ a }}, {{ at }}) = substring({{ b }}, {{ at }} + 1)
            or substring({{ a }}, {{ at }}) = substring({{ b }}, {{ at }} + 1, 1) || substring({{ b }}, {{ at }}, 1) || substring({{ b }}, {{ at }} + 2)
        )
    )
{%- endmacro %}


{#- Whether two texts end in the same `count` characters. Both have that many. -#}
{% macro _end_alike(a, b, count) -%}
    {{ identity_resolution._last_characters(a, count) }} = {{ identity_resolution._last_characters(b, count) }}
{%- endmacro %}
