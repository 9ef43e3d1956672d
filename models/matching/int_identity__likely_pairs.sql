-- One row for each pair of records that scored well and is no near miss, such as twins or flatmates, and for each
-- pair that a source scored well. That has the comparison_key 0.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_matches)) }}
{%- set has_scores = 'score' in settings.match_fields %}

with
{%- if settings.has_records %}
judged as (
    select
        *,
        first_name in ('same', 'swapped', 'nickname', 'shortened', 'initial', 'typo') as first_names_agree,
        last_name in ('same', 'swapped', 'typo', 'partial') as last_names_agree,
        birth_date in ('same', 'typo', 'partial') as birth_dates_agree,
        -- Many towns have a High Street.
        street in ('same', 'typo', 'partial') and not (postcode = 'different' and city <> 'same' and city <> 'typo') as streets_agree,
        street <> 'different' and postcode in ('same', 'typo') as postcodes_agree
    from {{ ref('identity_resolution', 'int_identity__comparisons').render() }}
    where score > {{ settings.match_threshold }}
),

-- The records that agree with another in one home on all but one of these fields, which is plainly different.
odd_records as (
    select
        count(distinct case when first_name = 'different' and last_name = 'same' and birth_date = 'same' then record_key end) as first_names,
        count(distinct case when first_name = 'same' and last_name = 'different' and birth_date = 'same' then record_key end) as last_names,
        count(distinct case
            when first_name = 'same' and last_name = 'same' and birth_date = 'different' and years_apart < 13 then record_key
        end) as birth_dates
    from (
        {%- for end in ['a', 'b'] %}
        select record_{{ end }} as record_key, first_name, last_name, birth_date, years_apart from judged
        where streets_agree or postcodes_agree
        {{ 'union all' if loop.first }}
        {%- endfor %}
    ) as ends
),

total as (
    select count(*) as record_count from {{ ref('identity_resolution', 'int_identity__weights').render() }}
),

-- Twins explain odd first names, and marriages odd surnames, but only wrong fields explain many of all three.
noise as (
    select
        {{ 'true' if settings.match_wrong_fields else 'false' }}
        and odd_records.first_names * 50 > total.record_count
        and odd_records.last_names * 100 > total.record_count
        and odd_records.birth_dates * 500 > total.record_count
        and least(odd_records.first_names, odd_records.last_names) >= 100 as has_wrong_fields
    from odd_records
    cross join total
),

with_noise as (
    select
        judged.*,
        noise.has_wrong_fields
    from judged
    cross join noise
),

likely as (
    select * from with_noise
    where
        not are_marked_apart
        -- John Smith Jr may live with a John Smith.
        and (is_one_generation or birth_date = 'same')
        and case
            when has_wrong_fields
                then birth_dates_agree or (
                    first_name <> 'different' and last_name <> 'different'
                    and (streets_agree or postcodes_agree or postcode = 'same' or (street <> 'different' and birth_date <> 'different' and not is_common_name))
                )
            when clearly_differ then false
            -- In one home, a name or a year that is nearly the same may be a twin's or a parent's.
            when (streets_agree or postcodes_agree) and (first_name = 'lookalike' or years_apart >= 13) then false
            when birth_dates_agree then first_names_agree or last_names_agree
            when last_name = 'missing' then first_names_agree and has_further_evidence
            when first_name = 'initial' then last_names_agree and streets_agree and street = 'same'
            -- A name and a city are never enough.
            else first_names_agree and last_names_agree and (streets_agree or (not is_common_name and (postcodes_agree or has_further_evidence)))
        end
),
{%- endif %}
{%- if has_scores %}
{%- set scored_rows %}
(
    select
        set_key,
        source_name,
        {{ identity_resolution._as_float(identity_resolution._as_text('match_score')) }} as probability
    from {{ ref('identity_resolution', 'int_identity__details').render() }} as details
    where match_score is not null
)
{%- endset %}
{%- do identity_resolution._check_scores(scored_rows) if identity_resolution._is_building() and not flags.EMPTY %}

-- Like our own score, the log of the odds of a match.
scored as (
    select
        scored_rows.source_name,
        min(members.node_key) as node_a,
        max(members.node_key) as node_b,
        {{ identity_resolution._bits('greatest(1 - max(scored_rows.probability), 1e-9)', 'greatest(max(scored_rows.probability), 1e-9)') }} as score
    from {{ scored_rows }} as scored_rows
    inner join {{ ref('identity_resolution', 'int_identity__members').render() }} as members on scored_rows.set_key = members.set_key
    where members.is_usable
    group by scored_rows.source_name, scored_rows.set_key
),
{%- endif %}

pairs as (
    {%- if settings.has_records %}
    select
        node_a,
        node_b,
        source_a,
        source_b,
        score,
        comparison_key,
        has_wrong_fields
    from likely
    {%- endif %}
    {{ 'union all' if settings.has_records and has_scores }}
    {%- if has_scores %}
    select
        node_a,
        node_b,
        source_name as source_a,
        source_name as source_b,
        score,
        0 as comparison_key,
        false as has_wrong_fields
    from scored
    where node_a <> node_b and score > {{ settings.match_threshold }}
    {%- endif %}
)

select
    least(node_a, node_b) as low_key,
    greatest(node_a, node_b) as high_key,
    score,
    comparison_key,
    {%- for name, pick in [('source_name', 'least'), ('other_source_name', 'greatest')] %}
    {{ pick }}({{ identity_resolution._as_text('source_a') }}, {{ identity_resolution._as_text('source_b') }}) as {{ name }},
    {%- endfor %}
    has_wrong_fields
from pairs
