{#-
    Whether two results of _mailbox, which first differ `at` a place, are equal or one typo apart. Relatives' mailboxes
    are often that near too, so the typo must be inside a long one: jsmith and msmith differ, as do marion and marios.
-#}
{% macro _are_like_mailboxes(one, other, at) -%}
    ({{ one }} = {{ other }} or (
        least(length({{ one }}), length({{ other }})) >= 6
        and {{ at }} between 3 and 20
        and {{ identity_resolution._end_alike(one, other, 1) }}
        and {{ identity_resolution._is_typo(one, other, at) }}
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
