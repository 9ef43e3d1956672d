-- One row for each pair of nodes that the overrides link or unlink. It holds keys and no values.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_overrides)) }}
-- It comes after {{ ref('identity_resolution', 'int_identity__format').render() }}.
{%- if settings.has_overrides %}

{%- set pairs %}
with ends as (
    {{ identity_resolution._override_ends(['link', 'unlink'], settings) }}
),

cleaned as (
    {{ identity_resolution._cleaned(
        'ends', ['action', 'given_alias', 'given_other_alias', 'pair'], settings.used_types, settings, identity_resolution._listed_overrides(settings)
    ) }}
)

select
    action,
    given_alias,
    given_other_alias,
    min({{ identity_resolution._key(['node_id'], settings) }}) as low_key,
    max({{ identity_resolution._key(['node_id'], settings) }}) as high_key,
    count(distinct node_id) as node_count,
    {{ identity_resolution._any("status = 'malformed'") }} as is_malformed,
    {{ identity_resolution._any('not ' ~ identity_resolution._is_usable()) }} as is_rejected
from ({{ identity_resolution._with_ids('cleaned') }}) as with_ids
group by action, given_alias, given_other_alias, pair
{%- endset %}
{%- if identity_resolution._is_building() %}
    {%- do identity_resolution._check_override_rows(identity_resolution._override_rows(settings), settings) %}
    {%- do identity_resolution._check_override_pairs(pairs) %}
{%- endif %}

select distinct
    action,
    low_key,
    high_key
from ({{ pairs }}) as pairs
where not is_rejected
{%- endif %}
