-- One row for each *record*: what a source says of a node. Its fields are folded, so that the usual spellings of a
-- value are one. A record whose name is a stand-in, such as Test User, is left out.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_records)) }}
{%- set further = settings.further_fields %}
{%- set fields = identity_resolution._known_match_fields() + further %}
{%- set stored = fields | select('in', settings.match_fields) | list %}
{%- set of_record = identity_resolution._tenant() ~ 'source_name, node_key, strength, alias, email_key, email' %}
{%- set kept = 'record_key, ' ~ of_record ~ ', last_seen_at' %}
{%- set any_word = identity_resolution._any_word %}
{%- set no_text = identity_resolution._null_text() %}
{%- set unspaced_script = '[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]' %}
-- Its SQL is written from {{ ref('identity_resolution', 'identity__match_words').render() }}.

with texts as (
    select
        {{ of_record }},
        {%- for field in stored %}
        {{ identity_resolution._as_text('match_' ~ field) }} as {{ field }},
        {%- endfor %}
        {{ identity_resolution._trusted_time('seen_at') }} as seen_at
    from {{ identity_resolution._described_rows(settings) }} as described
    where match_{{ stored | join(' is not null or match_') }} is not null
),

-- "Doe, Jane" is cut in two while it still has its comma.
given as (
    select
        {{ identity_resolution._key(['source_name', 'node_key', 'email_key'] + stored, settings) }} as record_key,
        {{ of_record }},
        {%- for field in stored %}
        {%- if field == 'full_name' %}
        {{ identity_resolution._replace_matches(field, ',.*$', '') }} as before_comma,
        {{ identity_resolution._replace_matches(field, '^[^,]*', '') }} as after_comma,
        {%- else %}
        {{ "replace(street, '#', ' unit ')" if field == 'street' else field }} as given_{{ field }},
        {%- endif %}
        {%- endfor %}
        max(seen_at) as last_seen_at
    from texts
    group by {{ of_record }}, {{ stored | join(', ') }}
),

words as (
    select
        {%- for name in ['before_comma', 'after_comma'] %}
        {{ identity_resolution._folded_words(name) if 'full_name' in stored else no_text }} as {{ name }},
        {%- endfor %}
        {%- for field in fields if field != 'full_name' %}
        {{ identity_resolution._folded_words('given_' ~ field) if field in stored else no_text }} as {{ field }},
        {%- endfor %}
        {{ kept }}
    from given
    {{ identity_resolution._fence() }}
),

-- Names, less their titles, generations and credentials.
{%- set untitled = [('^( ' ~ any_word('title') ~ ')+ ', ' ')] %}
{%- set suffix = any_word('generation')[:-1] ~ '|' ~ any_word('credential', 'anywhere')[1:] %}
{%- set unsuffixed = [('([^ ])( ' ~ suffix ~ ')+ $', '\\1 ')] %}
{%- set only_suffixes = '( (' ~ suffix ~ '|' ~ any_word('credential', 'after_a_comma') ~ '))* ' %}
bare as (
    select
        *,
        coalesce(after_comma, '') || coalesce(before_comma, '') || coalesce(first_name, '') || coalesce(last_name, '') as all_names,
        nullif(trim({{ identity_resolution._rewritten('first_name', untitled + unsuffixed) }}), '') as bare_first,
        nullif(trim({{ identity_resolution._rewritten('last_name', unsuffixed) }}), '') as bare_last,
        nullif(trim(case
            when {{ identity_resolution._matches('after_comma', only_suffixes) }}
                then {{ identity_resolution._rewritten('before_comma', untitled + unsuffixed) }}
            else
                {{ identity_resolution._rewritten('after_comma', untitled + unsuffixed) }}
                || ltrim({{ identity_resolution._rewritten('before_comma', unsuffixed) }})
        end), '') as whole_name,
        {{ identity_resolution._date_parts("case when birth_date not like ' ____ __ __ ' then birth_date end") }} as date_parts,
        replace(street, 'strasse ', 'str ') as street_0
    from words
    {{ identity_resolution._full_stop('record_key') }}
),

-- Streets, spelled out. It takes steps, since parsers limit how deep calls may nest.
{%- set spellings = [] %}
{%- for meaning, short_forms in identity_resolution._words_by_meaning('street_word').items() if 'street' in stored %}
    {%- for short in short_forms %}
        {%- do spellings.append((' ' ~ short ~ ' ', ' ' ~ meaning ~ ' ')) %}
    {%- endfor %}
{%- endfor %}
{%- set steps = (spellings + [('str ', 'street ')]) | batch(12) | list %}
{%- for step in steps %}
streets_{{ loop.index }} as (
    select
        *,
        {{ identity_resolution._replace_each('street_' ~ loop.index0, step) }} as street_{{ loop.index }}
    from {{ 'bare' if loop.first else 'streets_' ~ loop.index0 }}
),
{% endfor %}
-- A whole name ends in the surname, unless it starts with one that is put first.
{%- set surname = '( ' ~ any_word('surname_prefix') ~ ')* [^ ]+$' %}
{%- set syllable = ' [a-z]{1,6}' %}
ordered as (
    select
        *,
        case
            when {{ identity_resolution._matches('whole_name', any_word('family_first', 'always') ~ '( [^ ]+)+|' ~ any_word('family_first') ~ syllable * 2) }}
                and not {{ identity_resolution._matches('whole_name', '.* ' ~ any_word('family_first')) }}
                then {{ identity_resolution._replace_matches('whole_name', '^([^ ]+) (.*)$', '\\2 \\1') }}
            else whole_name
        end as given_first,
        {{ identity_resolution._unspaced(
            "coalesce(bare_last || bare_first, whole_name, case when length(coalesce(bare_first, bare_last)) > 2 then coalesce(bare_first, bare_last) end)"
        ) }} as family_first,
        {{ identity_resolution._rewritten('street_' ~ steps | length, [
            ('^ ([0-9]+[a-z]?) ([0-9]+) ', ' unit \\1 \\2 '), ('^( unit)+ ([^ ]+) (.*)$', ' \\3unit \\2 '), (' (pobox|route)( unit| no| number)+ ', ' \\1 '),
        ]) }} as street_words
    from streets_{{ steps | length }}
    {{ identity_resolution._fence() }}
),

parted as (
    select
        *,
        {{ identity_resolution._replace_matches('given_first', surname, '') }} as before_surname,
        coalesce({{ identity_resolution._matches('family_first', unspaced_script ~ '{2,}') }}, false) as has_no_spaces,
        case
            when birth_date like ' ____ __ __ ' then {{ identity_resolution._replace_matches('birth_date', '[^0-9]', '') }}
            when birth_date is not null then {{ identity_resolution._date_digits('date_parts') }}
            {%- if ['birth_year', 'birth_month', 'birth_day'] | select('in', stored) | list %}
            else
                {%- for part, size in [('birth_year', 4), ('birth_month', 2), ('birth_day', 2)] %}
                {%- set digits = identity_resolution._replace_matches(identity_resolution._date_parts(part) if part == 'birth_month' else part, '[^0-9]', '') %}
                {%- set digits = identity_resolution._rewritten(digits, [('^([3-9][0-9])$', '19\\1'), ('^([0-2][0-9])$', '20\\1')]) if size == 4 else digits %}
                {{ '|| ' if not loop.first }}lpad(coalesce({{ digits }}, '0'), {{ size }}, '0')
                {%- endfor %}
            {%- endif %}
        end as date_digits
    from ordered
    {{ identity_resolution._full_stop('node_key') }}
),

-- A dash keeps two numbers of a street from running together.
compact as (
    select
        {{ kept }},
        all_names,
        case when has_no_spaces then substring(family_first, 2) else coalesce(bare_first, before_surname) end as first_words,
        case
            when has_no_spaces then substring(family_first, 1, 1)
            else coalesce(bare_last, substring(given_first, length(before_surname) + 1))
        end as last_words,
        date_digits,
        {{ identity_resolution._unspaced(identity_resolution._replace_matches('street_words', ' unit .*', '')) }} as building,
        coalesce({{ identity_resolution._matches('street', '.* (suite|ste|office) .*') }} or street_words like '% pobox %', false) as is_office,
        replace({{ identity_resolution._rewritten('street_words', [('( unit)+ ', ' '), ('([0-9]) ([0-9])', '\\1-\\2')]) }}, ' ', '') as street,
        replace({{ identity_resolution._rewritten(
            'postcode', [('^ ([0-9]{4,5}) ?[0-9]{4} $', ' \\1 '), ('^ 0+([0-9]{3,4}) $', '\\1')]
        ) }}, ' ', '') as postcode,
        {%- for field in further %}
        {{ identity_resolution._replace_matches("replace(" ~ field ~ ", ' ', '')", '^0+', '') }} as {{ field }},
        {%- endfor %}
        replace(city, ' ', '') as city
    from parted
    {{ identity_resolution._fence() }}
),

folded as (
    select
        {{ kept }},
        {{ identity_resolution._tenant_key() }} as tenant_key,
        {%- set has_first_name = 'not ' ~ identity_resolution._is_one_of_texts(
            "replace(first_words, ' ', '')", identity_resolution._words('stand_in_first_name')
        ) %}
        case when {{ has_first_name }} then {{ identity_resolution._unspaced('first_words') }} end as first_name,
        case when {{ has_first_name }} then {{ identity_resolution._replace_matches('first_words', ' .*', '') }} end as first_word,
        {{ identity_resolution._unspaced('last_words') }} as last_name,
        building,
        is_office,
        case
            when all_names is null then {{ identity_resolution._big('null') }}
            {%- for generation in identity_resolution._words_by_meaning('generation') %}
            when {{ identity_resolution._matches('all_names', '.*[^ ] ' ~ any_word('generation', generation) ~ ' .*| ' ~ any_word('generation', generation) ~ '  .*') }}
                then {{ generation }}
            {%- endfor %}
        end as generation,
        case
            {%- for title in ['mr', 'ms'] %}
            when {{ identity_resolution._matches('all_names', ' +' ~ any_word('title', title) ~ ' [^ ].*') }} then '{{ title }}'
            {%- endfor %}
        end as title,
        case
            when
                length(date_digits) = 8
                and not {{ identity_resolution._is_one_of_texts('date_digits', ['00000000'] + identity_resolution._words('stand_in_date')) }}
                then date_digits
        end as birth_date,
        {%- for field in ['street', 'postcode', 'city'] + further %}
        case
            when not {{ identity_resolution._is_one_of_texts(field, [''] + identity_resolution._words('stand_in_value')) }} then {{ field }}
        end as {{ field }}{{ ',' if not loop.last }}
        {%- endfor %}
    from compact
    {{ identity_resolution._fence() }}
)

select * from folded
where not {{ identity_resolution._matches("coalesce(first_name, '') || coalesce(last_name, '')", '(' ~ any_word('stand_in_name') ~ '|xx+|[0-9]+)+') }}
