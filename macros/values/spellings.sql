{#-
    CTEs that end in `<name>_spellings`, with a row for each of `relation`: the `kept` columns, alias_type, and

    value_alias       the cleaned value
    value_spelling    the form that all its spellings share; empty or null for a missing value
    value_compared    the spelling as it is compared with lists: in lower case, with no quote at either end
    value_number      a well-formed phone's digits, if any type is a phone

    Each step is a CTE so that its result is worked out once. Most values are *simple*: nothing in them could be
    trimmed, folded or unquoted, and one test spares them those steps.
-#}
{% macro _spellings(name, relation, kept, types, settings) -%}
    {%- set folded = types | selectattr('normalize', 'in', ['lower', 'email']) | list -%}
    {%- set emails = types | selectattr('normalize', 'eq', 'email') | list -%}
    {%- set phones = types | selectattr('normalize', 'eq', 'phone') | list -%}
    {%- set with_clean = types | selectattr('clean') | list -%}
    {%- set carried = (kept + ['alias_type', 'value_is_simple'] + (['value_number', 'value_extension'] if phones else [])) | join(', ') -%}
    {%- set quote = '([' ~ identity_resolution._quotes() ~ ']|%22)' -%}
    {%- set edge = '(' ~ quote ~ '|[ \t\r\n])+' -%}
    {%- set given = 'value_raw' if with_clean else 'raw_text' -%}
    {{ name }}_given_texts as (
        select *, {{ identity_resolution._matches(given, '[0-9a-z@._-]+') }} as value_is_simple
        {%- if with_clean %}
        from (
            select *, {{ identity_resolution._with_own_cleaning(with_clean) }} as value_raw
            from {{ relation }}
            {{ identity_resolution._fence() }}
        ) as own_cleaning
        {%- else %}
        from {{ relation }}
        {%- endif %}
        {{ identity_resolution._fence() }}
    ),

    {{ name }}_texts as (
        select
            {{ (kept + ['alias_type', 'value_is_simple']) | join(', ') }},
            {%- if phones and settings.has_phone_regions %}
            nullif(upper({{ identity_resolution._trimmed('region') }}), '') as value_region,
            {%- endif %}
            case when value_is_simple then {{ given }} else {{ identity_resolution._trimmed(given) }} end as value_text
        from {{ name }}_given_texts
        {{ identity_resolution._fence() }}
    ),
    {%- if phones %}

    {{ identity_resolution._phones(name, phones, settings) }},
    {%- endif %}

    {{ name }}_aliases as (
        select
            {{ carried }},
            {%- set alias %}
            case
                {%- if phones %}
                when {{ identity_resolution._is_of(phones) }} then value_phone || case when value_number is null then '' else value_extension end
                {%- endif %}
                when value_is_simple then value_text
                {%- if emails %}
                when {{ identity_resolution._is_of(emails) }} and value_text not like '_%@_%' then value_text
                {%- endif %}
                {%- if folded %}
                when {{ identity_resolution._is_of(folded) }} then {{ identity_resolution._folded('value_text') }}
                {%- endif %}
                when value_text <> '' then value_text
            end
            {%- endset %}
            {{ identity_resolution._once(alias) }} as value_alias,
            case when value_is_simple then true else {{ identity_resolution._matches('value_text', '[ -~]*') }} end as value_is_ascii
        from {{ name }}_{{ 'phones' if phones else 'texts' }}
        {{ identity_resolution._fence() }}
    ),

    {{ name }}_forms as (
        select
            {{ carried }}, value_alias, value_is_ascii,
            case
                {%- if phones %}
                when {{ identity_resolution._is_of(phones) }} then coalesce(value_number || value_extension, value_alias)
                {%- endif %}
                when value_is_ascii then value_alias
                {#- Parsing throws the SQL away, and this is long. #}
                else {{ identity_resolution._in_one_form('value_alias') if execute }}
            end as value_form
        from {{ name }}_aliases
        {{ identity_resolution._fence() }}
    ),

    {#- Other programs lower a dotted I to an i with a second dot, and a last sigma to its final form. #}

    {{ name }}_plain as (
        select
            {{ carried }}, value_alias,
            {%- set plain %}
            case
                when value_is_ascii then value_form
                {%- if folded %}
                when {{ identity_resolution._is_of(folded) }} then replace(replace(
                    {{ identity_resolution._folded(identity_resolution._trimmed('value_form')) }},
                    '{{ "i\u0307" }}', 'i'), '{{ "\u03c2" }}', '{{ "\u03c3" }}')
                {%- endif %}
                else {{ identity_resolution._trimmed('value_form') }}
            end
            {%- endset %}
            {{ identity_resolution._once(plain) }} as value_plain
        from {{ name }}_forms
        {{ identity_resolution._fence() }}
    ),

    {{ name }}_bare as (
        select
            {{ carried }}, value_alias,
            case
                when value_is_simple then value_plain
                when not {{ identity_resolution._starts_with_any('value_plain', identity_resolution._quotes() ~ '%') }} then value_plain
                when {{ identity_resolution._matches('value_plain', quote ~ '[^\n]*' ~ quote) }}
                    then {{ identity_resolution._replace_matches('value_plain', '^' ~ edge ~ '|' ~ edge ~ '$', '') }}
                else value_plain
            end as value_bare
        from {{ name }}_plain
        {{ identity_resolution._fence() }}
    ),

    {{ name }}_shared as (
        select
            {{ carried }}, value_alias,
            {%- set spelling %}
            case
                when not value_is_simple and {{ identity_resolution._is_uuid('value_bare') }} then lower(value_bare)
                {{ identity_resolution._when_whole_number('value_bare') }}
                {%- if emails %}
                when {{ identity_resolution._is_of(emails) }} and value_bare like '%mail.com'
                    and {{ identity_resolution._matches('value_bare', '[a-z0-9][^@\n]*@(gmail|googlemail)[.]com') }}
                    then {{ identity_resolution._bare_mailbox('value_bare') }} || '@gmail.com'
                {%- endif %}
                else value_bare
            end
            {%- endset %}
            {{ identity_resolution._once(spelling) }} as value_spelling
        from {{ name }}_bare
        {{ identity_resolution._fence() }}
    ),

    {{ name }}_spellings as (
        select
            *,
            case
                when value_is_simple then value_spelling
                else {{ identity_resolution._folded(identity_resolution._unquoted('value_spelling')) }}
            end as value_compared
        from {{ name }}_shared
        {{ identity_resolution._fence() }}
    )
{%- endmacro %}


{#- `raw_text`, put through its type's `clean` expression. -#}
{% macro _with_own_cleaning(types) -%}
    {%- set value = '(' ~ identity_resolution._trimmed('raw_text') ~ ')' -%}
    case
        when raw_text is null or {{ value }} = '' then null
        {%- for type in types %}
        when {{ identity_resolution._is_of([type]) }}
            then {{ identity_resolution._as_text('(' ~ type.clean | replace('{value}', value) ~ ')') }}
        {%- endfor %}
        else raw_text
    end
{%- endmacro %}
