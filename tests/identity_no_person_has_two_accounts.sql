-- Fails for each person with two accounts that no declared merge joins.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.is_on) }}

select aliases.merged_id
from {{ identity_resolution._ref('identity__user_aliases') }} as aliases
{%- if settings.has_merges %}
left join {{ identity_resolution._ref('int_identity__accounts') }} as accounts on aliases._alias_key = accounts.alias_key
{%- endif %}
where aliases.alias_type = '{{ settings.account_type }}'
group by aliases.merged_id
having {{ 'count(distinct coalesce(accounts.root_key, aliases._alias_key))' if settings.has_merges else 'count(*)' }} > 1
