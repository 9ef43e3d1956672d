-- One row for each cleaned id of each combination of company ids, and another if the combination is also on rows that link nothing.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_company_ids)) }}
{%- do identity_resolution._plan(check=identity_resolution._check_company_keys) %}
{%- set types = settings.given_company_types %}
{%- set kept = ['source_name', 'company_key', 'can_link', 'first_seen_at', 'last_seen_at'] %}

with combinations as (
    select
        {{ identity_resolution._tenant() }}
        source_name,
        company_key,
        can_link,
        {%- for type in types %}
        max({{ identity_resolution._company_column(type) }}) as raw_{{ loop.index }},
        {%- endfor %}
        min(first_seen_at) as first_seen_at,
        max(last_seen_at) as last_seen_at
    from {{ ref('identity_resolution', 'int_identity__company_rows').render() }}
    group by {{ identity_resolution._tenant() }} source_name, company_key, can_link
),

{%- set columns = {'given_type': identity_resolution._by_slot(types)} %}
{%- for name in kept %}
    {%- do columns.update({name: name}) %}
{%- endfor %}

raw_values as (
    {{ identity_resolution._unpivoted('combinations', types, columns) }}
),

-- An expired row's value has no type if its source no longer names one.
typed as (
    select
        *,
        case
            {%- for source in settings.company_sources %}
            when source_name = {{ identity_resolution._literal(source.name) }} then case given_type
                {%- for slot in source.company %} when '{{ slot.given }}' then '{{ slot.type }}'{% endfor %} end
            {%- endfor %}
        end as company_type
    from raw_values
),

cleaned as (
    {{ identity_resolution._company_aliases('typed', kept, settings) }}
)

select
    *,
    {{ identity_resolution._key(['alias_id'], settings) }} as node_key,
    {{ identity_resolution._company_strength('company_type', settings) }} as strength
from cleaned
where company_type is not null
