-- One row for each record that has a name, with what each of its values is worth: the rarer among the records, the more.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_records)) }}
{%- set records = ref('identity_resolution', 'int_identity__records').render() %}
{%- set fields = identity_resolution._compared_fields(settings) %}

with total as (
    select count(*) as record_count from {{ records }}
),

{%- for field in fields %}

{{ field }}_counts as (
    select
        {{ field }},
        {%- if field == 'first_name' %}
        count(distinct last_name) as surname_count,
        {%- endif %}
        count(*) as record_count
    from {{ records }}
    where {{ field }} is not null
    group by {{ field }}
),
{%- endfor %}

common_names as (
    select
        first_name,
        last_name,
        count(*) as record_count
    from {{ records }}
    group by first_name, last_name
    having count(*) > 30
)

select
    records.*,  -- noqa: ambiguous.column_count
    -- An initial is seldom written, but stands for many names.
    case
        when length(records.first_name) = 1 and records.first_name between 'a' and 'z' then 3
        else {{ identity_resolution._bits('first_name_counts.record_count', 'total.record_count') }}
    end as first_name_bits,
    {%- for field in fields[1:] %}
    {{ identity_resolution._bits(field ~ '_counts.record_count', 'total.record_count') }} as {{ field }}_bits,
    {{ field }}_counts.record_count as {{ field }}_count,
    {%- endfor %}
    first_name_counts.surname_count > 4 as is_usual_first_name,
    common_names.record_count is not null as is_common_name,
    {{ identity_resolution._bits(1, 'total.record_count') }} as record_bits
from {{ records }} as records
cross join total
{%- for field in fields %}
left join {{ field }}_counts on records.{{ field }} = {{ field }}_counts.{{ field }}
{%- endfor %}
left join common_names on records.first_name = common_names.first_name and records.last_name = common_names.last_name
-- A real first name goes with many surnames. One that many records have, mostly with one surname, is a stand-in.
where
    coalesce(records.first_name, records.last_name) is not null
    and (common_names.record_count is null or common_names.record_count * 2 <= first_name_counts.record_count)
