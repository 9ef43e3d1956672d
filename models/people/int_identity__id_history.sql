-- Whose each alias was at the last run, and every change of id so far. No source holds this, so it is never rebuilt.
-- The SQL here is the present state; macros/people/id_history.sql compares it with the stored one.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on, meta={'identity_keeps_history': true}) }}
{%- if settings.has_overrides %}
-- depends_on: {{ identity_resolution._overrides_relation(settings) }}
{%- endif %}

select
    {{ identity_resolution._history_format() }} as format_version,
    cast('alias' as {{ dbt.type_string() }}) as entry_type,
    aliases.alias_id,
    aliases.merged_id,
    aliases.is_identified,
    not aliases.is_shared and crowded.alias_key is null as is_personal,
    aliases.is_shared as was_shared,
    cast(null as {{ dbt.type_bigint() }}) as alias_count,
    {{ identity_resolution._timestamp(none) }} as changed_at
from {{ identity_resolution._ref('identity__user_aliases') }} as aliases
left join {{ identity_resolution._ref('int_identity__crowded') }} as crowded on aliases._alias_key = crowded.alias_key
