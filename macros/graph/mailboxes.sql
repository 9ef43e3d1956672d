{#-
    Whether two results of _mailbox are equal or one typo apart. Relatives' mailboxes are often that near too, so the
    typo must be inside a long one and not in a digit: jsmith and msmith differ, as do kim1 and kim2.
-#}
{% macro _are_like_mailboxes(one, other) -%}
    ({{ one }} = {{ other }} or (
        least(length({{ one }}), length({{ other }})) >= 6
        and abs(length({{ one }}) - length({{ other }})) <= 1
        and {{ identity_resolution._last_characters(one, 1) }} = {{ identity_resolution._last_characters(other, 1) }}
        and {{ identity_resolution._replace_matches(one, '[^0-9]', '') }} = {{ identity_resolution._replace_matches(other, '[^0-9]', '') }}
        and case
            {#- By the place of the first difference: a letter changed, added, dropped, or swapped with the next. #}
            when substring({{ one }}, 1, 2) <> substring({{ other }}, 1, 2) then false
            {%- for place in range(3, 21) %}
            when substring({{ one }}, {{ place }}, 1) <> substring({{ other }}, {{ place }}, 1) then
                substring({{ one }}, {{ place + 1 }}) in (substring({{ other }}, {{ place }}), substring({{ other }}, {{ place + 1 }}))
                or substring({{ one }}, {{ place }}) in (
                    substring({{ other }}, {{ place + 1 }}),
                    substring({{ other }}, {{ place + 1 }}, 1) || substring({{ other }}, {{ place }}, 1) || substring({{ other }}, {{ place + 2 }})
                )
            {%- endfor %}
            else false
        end
    ))
{%- endmacro %}


{#- Whether the letters of two mailboxes spell one name: the same, or the shorter with an initial for its first name. -#}
{% macro _spell_one_name(one, other) -%}
    (least(length({{ one }}), length({{ other }})) >= 5 and (
        {{ one }} = {{ other }}
        {%- for short, long in [(one, other), (other, one)] %}
        or {{ long }} like substring({{ short }}, 1, 1) || '___%' || substring({{ short }}, 2)
        {%- endfor %}
    ))
{%- endmacro %}
