-- One row for each *record*: what a source says of a node. Its fields are folded, so that the usual spellings of a
-- value are one. A record whose name is a stand-in, such as Test User, is left out.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_records)) }}
{%- set further = settings.further_fields %}
{%- set surname = '( (van|von|de|del|della|der|den|di|da|du|la|le|mc|mac|o|st))* [^ ]+$' %}
{%- set stand_in = '(test|testing|tester|guest|unknown|anonymous|anon|none|null|na|customer|user|walkin|cash|deleted|redacted'
    ~ '|noname|name|first|last|firstname|lastname|sample|dummy|asdf|xx+|[0-9]+)+(account|checkout|order)?' %}
{%- set fields = identity_resolution._known_match_fields() + further %}
{%- set stored = fields | select('in', settings.match_fields) | list %}

with texts as (
    select
        source_name,
        node_key,
        {%- for field in fields %}
        {{ identity_resolution._as_text('match_' ~ field) if field in stored else identity_resolution._null_text() }} as {{ field }},
        {%- endfor %}
        {{ identity_resolution._trusted_time('seen_at') }} as seen_at
    from {{ identity_resolution._described_rows() }} as described
    where match_{{ stored | join(' is not null or match_') }} is not null
),

given as (
    select
        {{ identity_resolution._key(['source_name', 'node_key'] + stored, settings) }} as record_key,
        source_name,
        node_key,
        {{ fields | join(', ') }},
        max(seen_at) as last_seen_at
    from texts
    group by source_name, node_key, {{ fields | join(', ') }}
),

-- "Doe, Jane" is turned round while it still has its comma.
turned as (
    select
        *,
        {{ identity_resolution._replace_matches(
            identity_resolution._replace_matches('full_name', ', *([JjSs][Nn]?[Rr]|II|III|IV)[. ]*$', ' \\1'), '^([^,]+),(.+)$', '\\2 \\1'
        ) }} as whole_name,
        replace(street, '#', ' unit ') as whole_street
    from given
),

words as (
    select
        record_key,
        source_name,
        node_key,
        last_seen_at,
        {%- for field in fields %}
        {%- set name = {'full_name': 'whole_name', 'street': 'whole_street'}.get(field, field) %}
        {{ identity_resolution._folded_words(name) if field in stored else identity_resolution._null_text() }} as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from turned
    {{ identity_resolution._fence() }}
),

-- In steps, since parsers limit how deep calls may nest.
street_0 as (
    select
        *,
        {{ identity_resolution._numbered_months('birth_date') }} as date_words,
        whole_street as words_0
    from words
),
{%- set steps = identity_resolution._street_spellings() | batch(10) | list if 'street' in stored else [] %}
{%- for step in steps %}

street_{{ loop.index }} as (
    select
        *,
        {{ identity_resolution._replace_each('words_' ~ loop.index0, step) }} as words_{{ loop.index }}
    from street_{{ loop.index0 }}
),
{%- endfor %}

spelled as (
    select
        record_key,
        source_name,
        node_key,
        last_seen_at,
        coalesce(whole_name, '') || coalesce(first_name, '') || coalesce(last_name, '') as all_names,
        {%- for field in ['first_name', 'last_name', 'whole_name'] %}
        nullif(trim({{ identity_resolution._bare_name(field) }}), '') as {{ field }},
        {%- endfor %}
        case
            when {{ identity_resolution._matches('birth_date', ' [0-9]{4} [0-9]{2} [0-9]{2} ') }} then replace(birth_date, ' ', '')
            else {{ identity_resolution._date_digits('date_words') }}
        end as birth_date,
        {{ identity_resolution._with_unit_last('words_' ~ steps | length) }} as street_words,
        coalesce({{ identity_resolution._matches('whole_street', '.* (suite|ste|office|po box|p o box) .*') }}, false) as is_office,
        {{ identity_resolution._replace_matches('postcode', '^ ([0-9]{5}) [0-9]{4} $', '\\1') }} as postcode,
        {%- for field in further %}
        {{ field }},
        {%- endfor %}
        city
    from street_{{ steps | length }}
    {{ identity_resolution._fence() }}
),

parted as (
    select
        *,
        {{ identity_resolution._replace_matches('whole_name', surname, '') }} as before_surname,
        replace(replace(street_words, ' unit ', ' '), ' unit ', ' ') as street
    from spelled
    {{ identity_resolution._fence() }}
),

folded as (
    select
        record_key,
        source_name,
        node_key,
        last_seen_at,
        {{ identity_resolution._unspaced('coalesce(first_name, before_surname)') }} as first_name,
        {{ identity_resolution._replace_matches('coalesce(first_name, before_surname)', ' .*', '') }} as first_word,
        {{ identity_resolution._unspaced('coalesce(last_name, substring(whole_name, length(before_surname) + 1))') }} as last_name,
        replace({{ identity_resolution._replace_matches('street_words', ' unit .*', '') }}, ' ', '') as building,
        is_office,
        case
            {%- for marks in ['sr|snr', 'jr|jnr|ii', 'iii', 'iv'] %}
            when {{ identity_resolution._matches('all_names', '.* (' ~ marks ~ ') .*') }} then {{ loop.index }}
            {%- endfor %}
        end as generation,
        case
            when {{ identity_resolution._matches('all_names', ' (mr|herr) .*') }} then 'mr'
            when {{ identity_resolution._matches('all_names', ' (mrs|ms|miss|frau|mme|mlle) .*') }} then 'ms'
        end as title,
        case
            when length(birth_date) = 8 and birth_date not in ('00000000', '00010101', '19000101', '19700101', '99991231') then birth_date
        end as birth_date,
        {%- for field in ['street', 'postcode', 'city'] + further %}
        case
            when replace({{ field }}, ' ', '') not in ('', 'na', 'none', 'null', 'unknown', 'test') then replace({{ field }}, ' ', '')
        end as {{ field }}{{ ',' if not loop.last }}
        {%- endfor %}
    from parted
    {{ identity_resolution._fence() }}
)

select * from folded
where not {{ identity_resolution._matches("coalesce(first_name, '') || coalesce(last_name, '')", stand_in) }}
