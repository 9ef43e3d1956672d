-- Warns for each `unlink` override whose aliases were never seen together: a typo would otherwise leave a wrong merge in place.
{{ config(enabled=identity_resolution._settings().has_overrides, severity='warn') }}

select
    unlinks.alias_1,
    unlinks.alias_2
from {{ identity_resolution._ref('int_identity__override_links') }} as unlinks
left join {{ identity_resolution._ref('int_identity__edges') }} as edges
    on unlinks.alias_key_1 = edges.key_a and unlinks.alias_key_2 = edges.key_b and edges.is_unlinked
where unlinks.action = 'unlink' and edges.key_a is null
