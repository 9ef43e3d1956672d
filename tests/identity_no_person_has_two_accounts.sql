-- Fails for each person with two accounts of one type that no declared merges join.
{{ config(enabled=identity_resolution._settings().is_on) }}

select merged_id
from {{ ref('identity_resolution', 'int_identity__aliases').render() }}
where account_key is not null and rejection is null and merged_id is not null and not is_person_erased
group by merged_id, strength
having min(account_key) <> max(account_key)
