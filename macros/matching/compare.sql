{#- The person's own three fields come first. A part of an address that no source has is left out. -#}
{% macro _compared_fields(settings) %}
    {% do return(['first_name', 'last_name', 'birth_date'] + ['street', 'postcode', 'city'] | select('in', settings.match_fields) | list + settings.further_fields) %}
{% endmacro %}


{#-
    CTEs that end in `compared`: each row of `pairs`, which has record_a and record_b, with a verdict and the bits of
    each field. `fields` starts with the first name, last name and birth date.
-#}
{% macro _compared(pairs, fields) -%}
    {%- set weights = ref('identity_resolution', 'int_identity__weights').render() -%}
    {{ identity_resolution._nicknames() }},

    sides as (
        select
            pairs.*,
            {%- for field in fields %}
            a.{{ field }} as {{ field }}_a,
            b.{{ field }} as {{ field }}_b,
            least(a.{{ field }}_bits, b.{{ field }}_bits) as {{ field }}_bits,
            {{ identity_resolution._first_difference('a.' ~ field, 'b.' ~ field, 8 if field in ['birth_date', 'postcode'] else 24) }} as {{ field }}_at,
            {%- endfor %}
            a.node_key as node_a,
            b.node_key as node_b,
            a.source_name as source_a,
            b.source_name as source_b,
            a.record_bits,
            a.generation as generation_a,
            b.generation as generation_b,
            coalesce(a.title <> b.title, false) as titles_differ,
            a.is_common_name or b.is_common_name as is_common_name,
            a.is_usual_first_name and b.is_usual_first_name and abs(a.first_name_bits - b.first_name_bits) < 5 as are_usual_first_names,
            a.first_word = b.first_word as share_first_word,
            nicknames.form_a is not null as is_nickname
        from {{ pairs }} as pairs
        inner join {{ weights }} as a on pairs.record_a = a.record_key
        inner join {{ weights }} as b on pairs.record_b = b.record_key
        left join nicknames on a.first_word = nicknames.form_a and b.first_word = nicknames.form_b
        {{ identity_resolution._fence() }}
    ),

    compared as (
        select
            sides.*,
            {%- for field in fields %}
            {{ identity_resolution._verdict(field) }} as {{ field }}{{ ',' if not loop.last }}
            {%- endfor %}
        from sides
        {{ identity_resolution._fence() }}
    )
{%- endmacro %}


{#- How a field's two values compare, as one word. docs/matching.md has the words. -#}
{% macro _verdict(field) -%}
    {%- set a, b, at = field ~ '_a', field ~ '_b', field ~ '_at' -%}
    {%- set shortest = 'least(length(' ~ a ~ '), length(' ~ b ~ '))' -%}
    {%- set is_typo = identity_resolution._is_typo(a, b, at) -%}
    case
        when {{ a }} = {{ b }} then 'same'
        {%- if field in ['first_name', 'last_name'] %}
        when first_name_a = last_name_b and last_name_a = first_name_b then 'swapped'
        {%- endif %}
        when {{ at }} is null then 'missing'
        {%- if field == 'first_name' %}
        when is_nickname then 'nickname'
        when {{ at }} > {{ shortest }} and share_first_word then 'shortened'
        when {{ at }} = 2 and {{ shortest }} = 1 and substring({{ a }}, 1, 1) between 'a' and 'z' then 'initial'
        when are_usual_first_names then 'different'
        when {{ identity_resolution._are_his_and_hers(a, b, at) }} then 'different'
        {#- Kayla and Layla, Joan and John, or John A and John B may be two people. #}
        when {{ is_typo }}
            then case
                when share_first_word or {{ at }} = 1 or {{ a }} = {{ b }} || 'e' or {{ b }} = {{ a }} || 'e' then 'lookalike'
                when length({{ a }}) = 4 and length({{ b }}) = 4 and substring({{ a }}, {{ at }} + 1) = substring({{ b }}, {{ at }} + 1) then 'lookalike'
                else 'typo'
            end
        when not share_first_word and ({{ at }} > 4 or ({{ at }} = 4 and {{ shortest }} = 3)) then 'lookalike'
        {%- else %}
        when {{ is_typo }} then 'typo'
        {%- endif %}
        {%- if field == 'birth_date' %}
        when {{ a }} = substring({{ b }}, 1, 4) || substring({{ b }}, 7, 2) || substring({{ b }}, 5, 2) then 'typo'
        when {{ at }} > 6 or substring({{ a }}, 5) = substring({{ b }}, 5) or ({{ at }} > 4 and substring({{ a }}, 7) = substring({{ b }}, 7)) then 'partial'
        {%- elif field in ['first_name', 'last_name'] %}
        when first_name_a = last_name_b or last_name_a = first_name_b then 'crossed'
        {%- endif %}
        {%- if field not in ['first_name', 'birth_date'] %}
        when {{ shortest }} > 3 and ({{ at }} > {{ shortest }} or {{ identity_resolution._end_alike(a, b, shortest) }}) then 'partial'
        when {{ at }} > 4 then 'unclear'
        {%- endif %}
        else 'different'
    end
{%- endmacro %}


{#- Whether a row of `compared` is of two people, whatever else they share: spouses, twins, or a parent and child. -#}
{% macro _clearly_differ() -%}
    (first_name in ('different', 'crossed') or birth_date = 'different' or {{ identity_resolution._are_marked_apart() }})
{%- endmacro %}


{% macro _years_apart() -%}
    abs(cast(substring(birth_date_a, 1, 4) as {{ dbt.type_int() }}) - cast(substring(birth_date_b, 1, 4) as {{ dbt.type_int() }}))
{%- endmacro %}


{#- As Mr and Mrs, or as Sr and Jr. -#}
{% macro _are_marked_apart() -%}
    (titles_differ or coalesce(generation_a <> generation_b, false))
{%- endmacro %}


{#- Whether two first names that first differ `at` a place are like Mario and Maria, or Paul and Paula. -#}
{% macro _are_his_and_hers(a, b, at) -%}
    (substring({{ a }}, {{ at }}) || '/' || substring({{ b }}, {{ at }}) in ('a/', 'a/o', '/a', 'o/a'))
{%- endmacro %}


{#- How rare it is to be `count` of `total`, in whole bits, so that every warehouse gives the same. -#}
{% macro _bits(count, total) -%}
    cast(round(ln({{ identity_resolution._as_float(total) }} / {{ count }}) / ln(2)) as {{ dbt.type_int() }})
{%- endmacro %}


{#- CTEs that end in `nicknames`: each two forms of one first name, both ways round. -#}
{% macro _nicknames() -%}
    {%- set names = ref('identity_resolution', 'identity__nicknames').render() -%}
    name_forms as (
        select name, name as form from {{ names }}
        union all
        select name, form from ({{ identity_resolution._split_rows(names, 'other_forms', ' ', 'form') }}) as listed
    ),

    nicknames as (
        select distinct one.form as form_a, other.form as form_b
        from name_forms as one
        inner join name_forms as other on one.name = other.name
        where one.form <> other.form
    )
{%- endmacro %}
