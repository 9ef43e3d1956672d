-- One row for each pair of records that scored well and is no near miss, such as twins or flatmates, and for each
-- pair that a source scored well. That has the comparison_key 0.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_matches)) }}
{%- set has_scores = 'score' in settings.match_fields %}

with
{%- if settings.has_records %}
judged as {{ identity_resolution._inlined() }} (
    select
        *,
        -- Terry and Terri may be spouses.
        first_name in ('same', 'swapped', 'nickname', 'shortened', 'initial', 'typo')
        or (first_name = 'sound' and (birth_date = 'same' or not are_usual_first_names)) as first_names_agree,
        last_name in ('same', 'swapped', 'typo', 'partial') as last_names_agree,
        birth_date in ('same', 'typo', 'partial') as birth_dates_agree,
        -- Many towns have a High Street, and many people the address of an office or a shelter.
        street in ('same', 'typo', 'partial') and (postcode = 'same' or not is_weak_street)
        and (postcode in ('same', 'typo') or city in ('same', 'typo') or 'different' not in (postcode, city)) as streets_agree,
        street not in ('different', 'other_number') and postcode in ('same', 'typo') as postcodes_agree
    from {{ ref('identity_resolution', 'int_identity__comparisons').render() }}
    where score > {{ settings.match_threshold }}
),

-- The records that agree with another in one home, or of one unique value, on all but one of these fields, which is plainly different.
odd_records as (
    select
        tenant_key,
        count(distinct case when first_name = 'different' and last_name = 'same' and birth_date = 'same' then record_key end) as first_names,
        count(distinct case when first_name = 'same' and last_name = 'different' and birth_date = 'same' then record_key end) as last_names,
        count(distinct case
            when first_name = 'same' and last_name = 'same' and birth_date = 'different' and years_apart < 13 then record_key
        end) as birth_dates,
        count(distinct case when first_name = 'same' and last_name = 'same' and birth_date = 'different' then record_key end) as dates_of_any_age
    from (
        {%- for end in ['a', 'b'] %}
        select tenant_key, record_{{ end }} as record_key, first_name, last_name, birth_date, years_apart from judged
        where 'different' in (first_name, last_name, birth_date) and (streets_agree or postcodes_agree or has_unique_value) and node_a <> node_b
        {{ 'union all' if loop.first }}
        {%- endfor %}
    ) as ends
    group by tenant_key
),

total as (
    select
        tenant_key,
        count(*) as record_count
    from {{ ref('identity_resolution', 'int_identity__weights').render() }}
    group by tenant_key
),

-- Twins explain odd first names, and marriages odd surnames, but only wrong fields explain many of all three.
noise as (
    select
        total.tenant_key,
        odd_records.tenant_key is not null
        and {{ 'true' if settings.match_wrong_fields else 'false' }}
        and odd_records.first_names * 50 > total.record_count
        and odd_records.last_names * 100 > total.record_count
        and odd_records.birth_dates * 500 > total.record_count
        and least(odd_records.first_names, odd_records.last_names) >= 100 as has_wrong_fields,
        {{ 'true' if settings.match_wrong_fields else 'false' }}
        and coalesce(odd_records.dates_of_any_age * 50 > total.record_count and odd_records.birth_dates * 500 > total.record_count, false) as has_wrong_dates
    from total
    left join odd_records on total.tenant_key = odd_records.tenant_key
),

with_noise as (
    select
        judged.*,
        judged.streets_agree or judged.postcodes_agree as is_one_home,
        judged.first_name = 'different'
        or (not judged.has_unique_value and (judged.first_name = 'lookalike' or (judged.first_name = 'misspelt' and not noise.has_wrong_fields)))
            as may_be_twins,
        noise.has_wrong_fields,
        noise.has_wrong_dates
    from judged
    inner join noise on judged.tenant_key = noise.tenant_key
),

likely as (
    select * from with_noise
    where
        not are_marked_apart
        -- John Smith Jr may live with a John Smith.
        and (is_one_generation or birth_date = 'same')
        and case
            when may_be_twins and {{ 'false' if settings.match_twins else 'true' }} then false
            when not has_wrong_dates and (birth_date = 'different' or (birth_date = 'partial' and street = 'different' and not has_unique_value)) then false
            -- A family may share a member number, and its members differ in first name or age.
            when has_unique_value and (first_name <> 'different' or has_wrong_dates) then birth_dates_agree or coalesce(years_apart, 0) < 13
            when has_wrong_fields
                then birth_dates_agree or has_unique_value or (
                    first_name <> 'different' and last_name <> 'different'
                    and (is_one_home or postcode = 'same' or (street <> 'different' and birth_date <> 'different' and not is_common_name))
                )
            when has_wrong_dates and birth_date = 'different' and years_apart < 13
                then first_names_agree and last_names_agree
                and (is_one_home or further_points * 2 >= record_bits or (city in ('same', 'typo') and not is_common_name))
            when clearly_differ then false
            -- In one home, a year that is nearly the same may be a parent's.
            when is_one_home and years_apart >= 13 then false
            when birth_dates_agree and is_one_home then first_names_agree or last_names_agree
            when birth_dates_agree and not is_weak_date
                then last_names_agree or (first_names_agree and (further_points > 3 or (has_wrong_dates and last_name = 'missing' and city = 'same')))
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
        tenant_key,
        has_wrong_dates,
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
        0 as tenant_key,
        false as has_wrong_dates,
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
    tenant_key,
    has_wrong_dates,
    has_wrong_fields
from pairs
