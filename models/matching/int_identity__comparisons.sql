-- One row for each pair of records whose score is above the threshold or, for the review, just under it, with each field's verdict.
-- Two records of one node join nothing, and only identity__accuracy wants them.
{%- set settings = identity_resolution._settings() %}
{%- set margin = identity_resolution._match_margin() if settings.has_review else 0 %}
{{ config(**identity_resolution._config('table', enabled=settings.has_records, settings='all' if settings.has_accuracy or margin else 'rules')) }}
{%- set further = settings.further_fields %}
{%- set fields = identity_resolution._compared_fields(settings) %}
{%- set address = ['street', 'postcode', 'city'] %}
{%- set points = ((fields[:3] + ['address'] + further) | join('_points ') ~ '_points').split() %}

with {{ identity_resolution._compared(ref('identity_resolution', 'int_identity__candidates').render(), fields) }},

pointed as (
    select
        *,
        {%- for field in fields %}
        {%- set typo = 4 if field in ['birth_date', 'postcode'] else 2 %}
        case {{ field }}
            when 'same'
                then {{ 'case when is_unique_%s then record_bits + 3 else %s_bits end' | format(field, field) if field in further else field ~ '_bits' }}
            when 'different' then -3
            when 'missing' then 0
            when 'unclear' then 0
            when 'other_number' then 0
            when 'initial' then least({{ field }}_bits, 3)
            when 'partial' then greatest({{ field }}_bits - {{ typo + 3 }}, 0)
            when 'lookalike' then greatest({{ field }}_bits - 3, 0)
            when 'misspelt' then greatest({{ field }}_bits - 3, 0)
            when 'crossed' then greatest({{ field }}_bits - 6, 0)
            else greatest({{ field }}_bits - {{ typo }}, 0)
        end as {{ field }}_points{{ ',' if not loop.last }}
        {%- endfor %}
    from compared
),

-- The parts of an address say much the same, so together they can pick out one record and no more.
addressed as (
    select
        *,
        greatest(least({{ (address | select('in', fields) | list + ['']) | join('_points + ') }}0, record_bits), -3) as address_points,
        {{ (further + ['']) | join('_points + ') }}0 as further_points
    from pointed
),

scored as (
    select
        *,
        first_name_points + last_name_points + birth_date_points + address_points + further_points - record_bits as score
    from addressed
)

select
    {{ identity_resolution._key(['record_a', 'record_b'], settings) }} as comparison_key,
    tenant_key,
    record_a,
    record_b,
    node_a,
    node_b,
    source_a,
    source_b,
    score,
    {%- for field in fields[:3] + address + further %}
    {{ field if field in fields else "'missing' as " ~ field }},
    {%- endfor %}
    {{ points | join(', ') }},
    further_points,
    record_bits,
    is_common_name,
    is_weak_date,
    is_weak_street,
    coalesce(are_usual_first_names, false) as are_usual_first_names,
    false {%- for field in further %} or ({{ field }} = 'same' and is_unique_{{ field }}){% endfor %} as has_unique_value,
    (0 {%- for field in further %} + case when {{ field }} = 'same' then {{ field }}_points else 0 end{% endfor %}) * 2 >= record_bits as has_further_evidence,
    {{ identity_resolution._years_apart() }} as years_apart,
    coalesce(generation_a, 0) = coalesce(generation_b, 0) as is_one_generation,
    {{ identity_resolution._are_marked_apart() }} as are_marked_apart,
    {{ identity_resolution._clearly_differ() }} as clearly_differ
from scored
where score > {{ settings.match_threshold }} - {{ margin }} {{- ' and node_a <> node_b' if not settings.has_accuracy }}
