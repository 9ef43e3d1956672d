-- One row for each pair of nodes that the overrides join or part. It holds keys and no values.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('table', enabled=settings.has_overrides)) }}
-- It comes after {{ ref('identity_resolution', 'int_identity__format').render() }}.
{%- if settings.has_overrides %}

{%- set overrides = identity_resolution._override_rows(settings) %}
{%- set actions = identity_resolution._joining_actions() + identity_resolution._parting_actions() %}
{%- set is_building = identity_resolution._is_building() %}
{%- do identity_resolution._check_override_rows(overrides, settings) if is_building %}
{#- The SQL that cleans values is slow to plan, even for no rows. #}
{%- set pair_count = 'select count(*) from %s as overrides where %s' | format(overrides, identity_resolution._is_one_of_texts('action', actions)) %}
{%- if is_building and run_query(pair_count)[0][0] == 0 %}

select
    action,
    false as is_joined,
    {{ identity_resolution._key(['alias'], settings) }} as low_key,
    {{ identity_resolution._key(['other_alias'], settings) }} as high_key
from {{ overrides }} as overrides
where false
{%- else %}
{%- set pairs = identity_resolution._override_pairs(actions, settings) %}
{%- do identity_resolution._check_override_pairs(pairs) if is_building %}

-- A verdict does all that a link or an unlink of the same pair would.
select
    coalesce(min(case when action in ('same', 'different') then action end), min(action)) as action,
    is_joined,
    low_key,
    high_key
from ({{ pairs }}) as pairs
where not is_rejected
group by is_joined, low_key, high_key
{%- endif %}
{%- endif %}
