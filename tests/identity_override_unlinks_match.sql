-- Warns if an `unlink` override's aliases were never seen together: a typo would otherwise leave a wrong merge in place.
-- After a run that stopped short of the edges, it waits for them.
{{ config(enabled=identity_resolution._settings().has_overrides, severity='warn') }}
{%- set edges = ref('identity_resolution', 'int_identity__edges') %}

select
    unlinks.low_key,
    unlinks.high_key
from {{ ref('identity_resolution', 'int_identity__override_links').render() }} as unlinks
where
    unlinks.action = 'unlink'
    {%- if execute and load_relation(edges) %}
    and not exists (
        select 1 from {{ edges.render() }} as edges
        where edges.refusal = 'unlinked' and least(edges.key_a, edges.key_b) = unlinks.low_key and greatest(edges.key_a, edges.key_b) = unlinks.high_key
    )
    {%- else %}
    and false
    {%- endif %}
