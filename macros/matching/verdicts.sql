{#- How two values `a` and `b` that first differ `at` a place compare, as the branches of a `case`. docs/matching.md has the words. -#}

{% macro _text_verdicts(a, b, at) -%}
    {%- set shortest = 'least(length(' ~ a ~ '), length(' ~ b ~ '))' -%}
    when {{ a }} = {{ b }} then 'same'
    when {{ at }} is null then 'missing'
    {#- Most pairs end here, and cheaply. #}
    when {{ at }} = 1 and not {{ identity_resolution._end_alike(a, b, 1) }} then 'different'
    when {{ identity_resolution._is_typo(a, b, at) }} then 'typo'
    when {{ shortest }} > 3 and ({{ at }} > {{ shortest }} or {{ identity_resolution._end_alike(a, b, shortest) }}) then 'partial'
    when {{ at }} > 4 then 'unclear'
{%- endmacro %}


{% macro _first_name_verdicts(a, b, at) -%}
    {%- set shortest = 'least(length(' ~ a ~ '), length(' ~ b ~ '))' -%}
    when {{ a }} = {{ b }} or ({{ at }} > 1 and {{ a }} || last_name_a = {{ b }} || last_name_b) then 'same'
    when ({{ a }} = last_name_b and last_name_a = {{ b }}) or is_half_swapped then 'swapped'
    {#- A lone name may stand in the wrong field. #}
    when {{ at }} is null or ({{ a }} = last_name_b and last_name_a is null) or ({{ b }} = last_name_a and last_name_b is null) then 'missing'
    when is_nickname then 'nickname'
    when {{ at }} > {{ shortest }} and share_first_word then 'shortened'
    when {{ at }} = 2 and {{ shortest }} = 1 and substring({{ a }}, 1, 1) between 'a' and 'z' then 'initial'
    when sound_alike then 'sound'
    when {{ a }} = last_name_b or last_name_a = {{ b }} then 'crossed'
    when are_usual_first_names or {{ identity_resolution._are_his_and_hers(a, b, at) }} then 'different'
    {#- Kayla and Layla, Jayden and Jaylen, or John A and John B may be two people. #}
    when {{ identity_resolution._is_typo(a, b, at) }}
        then case
            when share_first_word or {{ a }} = {{ b }} || 'e' or {{ b }} = {{ a }} || 'e' then 'lookalike'
            when substring({{ a }}, {{ at }} + 1) <> substring({{ b }}, {{ at }} + 1) and ({{ at }} > 1 or length({{ a }}) = length({{ b }})) then 'typo'
            when {{ at }} > 1 and {{ shortest }} > 4 and {{ identity_resolution._is_slip('substring(%s, %s, 1)' | format(a, at), 'substring(%s, %s, 1)' | format(b, at)) }} then 'typo'
            when has_usual_first_name then 'misspelt'
            else 'lookalike'
        end
    when not share_first_word and ({{ at }} > 4 or ({{ at }} = 4 and {{ shortest }} = 3)) then case when has_usual_first_name then 'misspelt' else 'lookalike' end
{%- endmacro %}


{% macro _last_name_verdicts(a, b, at) -%}
    {%- set endings = [] -%}
    {%- for his, of_hers in identity_resolution._words_by_meaning('surname_ending').items() -%}
        {%- for hers in of_hers -%}
            {%- for one, other in [(a, b), (b, a)] -%}
                {%- do endings.append("(%s like '%%%s' and %s = substring(%s, 1, length(%s) - %s) || '%s')" | format(one, his, other, one, one, his | length, hers)) -%}
            {%- endfor -%}
        {%- endfor -%}
    {%- endfor -%}
    when {{ a }} = {{ b }} or (first_name_at > 1 and first_name_a || {{ a }} = first_name_b || {{ b }}) then 'same'
    when (first_name_a = {{ b }} and {{ a }} = first_name_b) or is_half_swapped then 'swapped'
    when {{ at }} > 3 and ({{ endings | join(' or ') or 'false' }}) then 'his_and_hers'
    {#- A whole name's first surname is read as a middle name. #}
    when first_name_at > 1 and (first_name_a = first_name_b || {{ b }} or first_name_b = first_name_a || {{ a }}) then 'partial'
    when {{ at }} = 1 and (first_name_a = {{ b }} or {{ a }} = first_name_b) then 'crossed'
    {{ identity_resolution._text_verdicts(a, b, at) }}
{%- endmacro %}


{% macro _date_verdicts(a, b, at) -%}
    {%- set known, differ = [], [] -%}
    {%- for start, size in [(1, 4), (5, 2), (7, 2)] -%}
        {%- set parts = 'substring(%s, %s, %s), substring(%s, %s, %s)' | format(a, start, size, b, start, size) -%}
        {%- do known.append("case when '%s' in (%s) then 0 else 1 end" | format('0' * size, parts)) -%}
        {%- do differ.append("case when least(%s) in ('%s', greatest(%s)) then 0 else 1 end" | format(parts, '0' * size, parts)) -%}
    {%- endfor -%}
    when {{ a }} is null or {{ b }} is null then 'missing'
    when lacks_date_part
        then case
            when {{ differ | join(' + ') }} = 0 then case {{ known | join(' + ') }} when 2 then 'partial' when 1 then 'unclear' else 'missing' end
            when {{ differ | join(' + ') }} < {{ known | join(' + ') }} then 'unclear'
            else 'different'
        end
    when {{ a }} = {{ b }} then 'same'
    {#- Most pairs end here, and cheaply. #}
    when {{ at }} < 4 and substring({{ a }}, 6) <> substring({{ b }}, 6) then 'different'
    when substring({{ a }}, 3) = substring({{ b }}, 3) or {{ identity_resolution._is_typo(a, b, at) }} then 'typo'
    when {{ a }} = substring({{ b }}, 1, 4) || substring({{ b }}, 7, 2) || substring({{ b }}, 5, 2) then 'typo'
    when {{ differ | join(' + ') }} = 1 then 'partial'
{%- endmacro %}


{#- A number is no typo: box 1207 is not box 1267. One side may lack its flat, or all its numbers. -#}
{% macro _street_verdicts(a, b, at) -%}
    when {{ a }} = {{ b }} then 'same'
    when numbers_differ then case when street_words_agree then 'other_number' else 'different' end
    {{ identity_resolution._text_verdicts(a, b, at) }}
{%- endmacro %}


{#- Whether two first names that first differ `at` a place are like Mario and Maria, or Paul and Paula. -#}
{% macro _are_his_and_hers(a, b, at) -%}
    (substring({{ a }}, {{ at }}) || '/' || substring({{ b }}, {{ at }}) in ('a/', 'a/o', '/a', 'o/a'))
{%- endmacro %}


{#- Whether one letter for another is likelier a slip than a name of its own: a neighbouring key, a digit, or a vowel for a consonant. -#}
{% macro _is_slip(letter, other) -%}
    {%- set keys = 'qwertyuiop asdfghjkl zxcvbnm qaz wsx edc rfv tgb yhn ujm ik ol' -%}
    (
        '{{ keys }} {{ keys | reverse }}' like '%' || {{ letter }} || {{ other }} || '%'
        or least({{ letter }}, {{ other }}) < 'a'
        or ('aeiouy' like '%' || {{ letter }} || '%') <> ('aeiouy' like '%' || {{ other }} || '%')
    )
{%- endmacro %}
