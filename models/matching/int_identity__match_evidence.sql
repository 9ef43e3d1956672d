-- One row for each match, with what each field gave to it, as text. It holds no field's value.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work', enabled=settings.has_matches)) }}
{%- set points = "case when %s_points < 0 then ' ' else ' +' end || cast(%s_points as " ~ dbt.type_string() ~ ')' %}

select
    matches.low_key,
    matches.high_key,
    case
        when matches.comparison_key = 0 then 'scored by its source'
        {%- if settings.has_records %}
        else
            {%- for field in ['first_name', 'last_name', 'birth_date'] + settings.further_fields %}
            case
                when compared.{{ field }} = 'missing' then ''
                else '{{ field[6:] if field in settings.further_fields else field }} ' || compared.{{ field }}
                    || {{ points | format('compared.' ~ field, 'compared.' ~ field) }} || ', '
            end ||
            {%- endfor %}
            case
                when compared.street = 'missing' and compared.postcode = 'missing' and compared.city = 'missing' then ''
                else 'address' || {{ points | format('compared.address', 'compared.address') }} || ' (' || substring(
                    {%- for field in ['street', 'postcode', 'city'] %}
                    case when compared.{{ field }} = 'missing' then '' else ', {{ field }} ' || compared.{{ field }} end {{- ' ||' if not loop.last }}
                    {%- endfor %},
                    3
                ) || '), '
            end || 'chance -' || cast(compared.record_bits as {{ dbt.type_string() }})
        {%- endif %}
    end as evidence
from {{ ref('identity_resolution', 'int_identity__matches').render() }} as matches
{%- if settings.has_records %}
left join {{ ref('identity_resolution', 'int_identity__comparisons').render() }} as compared
    on matches.comparison_key = compared.comparison_key and matches.low_key = least(compared.node_a, compared.node_b)
{%- endif %}
