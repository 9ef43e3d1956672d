-- One row for each set of a source's identifiers and each combination of company ids that it was seen with.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_company_ids)) }}
{%- set types = settings.given_company_types %}
{%- set unlinked_sets = '(select set_key from ' ~ ref('identity_resolution', 'int_identity__day_values').render() ~ ' where not can_link)' %}

with keyed as (
    select
        *,
        {#- A row that expired before keys were stored has only the plain type. #}
        {{ "coalesce(company_key, source_name || ':' || match_company)" if 'company' in types else 'company_key' }} as row_key
    from {{ ref('identity_resolution', 'int_identity__details').render() }}
    where {{ identity_resolution._is_one_of_texts('source_name', settings.company_sources | map(attribute='name') | list) }}
),

grouped as (
    select
        {{ identity_resolution._tenant() }}
        source_name,
        set_key,
        row_key as company_key,
        is_erased,
        {%- for type in types %}
        max({{ identity_resolution._company_column(type) }}) as {{ identity_resolution._company_column(type) }},
        {%- endfor %}
        min({{ identity_resolution._trusted_time('seen_at') }}) as first_seen_at,
        max({{ identity_resolution._trusted_time('seen_at') }}) as last_seen_at
    from keyed
    where row_key is not null
    group by {{ identity_resolution._tenant() }} source_name, set_key, row_key, is_erased
)

select
    grouped.*,
    {%- if settings.company_sources | selectattr('link_where') | list %}
    case when {{ identity_resolution._is_in('grouped.set_key', unlinked_sets) }} then false else true end as can_link
    {%- else %}
    true as can_link
    {%- endif %}
from grouped
