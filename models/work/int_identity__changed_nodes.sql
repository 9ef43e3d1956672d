-- One row for each node of a set that changed since the graph was last solved. A *node* is a value in all its spellings.
-- One more row, with no node, says since when that is. Where it says null, everything is to be solved.
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('work')) }}
{%- set since = identity_resolution._solved_until() %}
{%- do identity_resolution._memo('list').clear() if execute %}

select distinct
    node_key,
    {{ identity_resolution._big('null') }} as since_batch,
    {{ identity_resolution._null_text() }} as settings_hash
from (
    select node_key from {{ identity_resolution._changes('int_identity__members', since) }} as members
    where {{ "(is_usable or status = 'unused') and node_key is not null" if since else 'false' }}
    {%- if since %}
    -- These are left only if a run wrote the aliases and not the links.
    union all
    select node_key from {{ identity_resolution._previous('int_identity__aliases') }}
    where _batch > {{ since }} and _mark is null
    {%- endif %}
    {%- if settings.has_matches %}
    union all
    select node_key from {{ identity_resolution._match_ends(identity_resolution._changes('int_identity__matches', since)) }} as ends
    where {{ 'true' if since else 'false' }}
    {%- endif %}
    {%- if settings.has_records and settings.has_connectors %}
    union all
    select node_key from {{ identity_resolution._changes('int_identity__first_names', since) }} as first_names
    where {{ 'true' if since else 'false' }}
    {%- endif %}
) as changed

union all

select
    null as node_key,
    {{ identity_resolution._big(since or 'null') }} as since_batch,
    '{{ settings.hashes.rules }}' as settings_hash
