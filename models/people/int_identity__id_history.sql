-- A log of whose each alias was, from which run to which, and of each change of id. No source holds this, so it is only
-- ever added to, but for erasure. A run writes again the entries of the aliases that it adds to.
--
--   alias      an alias in use, with its person
--   gone       an alias that no source has any more, with the person that its id leads to
--   the rest   a change of that type, from alias_id (the old merged_id) to merged_id
{%- set settings = identity_resolution._settings() %}
{{ config(**identity_resolution._config('stored', cluster=['alias_id'])) }}
{%- set since = identity_resolution._stored(['alias_id'], after=identity_resolution._drop_format_1_tables) %}
{%- set previous = identity_resolution._previous() or identity_resolution._format_1_history() %}
{%- set columns = 'entry_type, alias_id, merged_id, is_identified, is_personal, was_shared, alias_count' %}
{%- set no_count = identity_resolution._big('null') %}
{%- set erasures = identity_resolution._ref('int_identity__erasures') %}

{%- set present %}
    select
        aliases.alias_id,
        aliases.merged_id,
        aliases.canonical_strength < {{ settings.device_strength }} as is_identified,
        shared.node_key is null and not aliases.is_crowded as is_personal,
        shared.node_key is not null as was_shared
    from {{ identity_resolution._published_aliases() }} as aliases
    left join {{ identity_resolution._shared_nodes() }} as shared on aliases.node_key = shared.node_key
    where {{ 'false' if identity_resolution._is_trial() else identity_resolution._is_in('aliases.alias_key', 'due') if since else 'true' }}
{%- endset %}
-- What {{ erasures }} lists is taken out of it.
{%- if previous %}
{%- set history = identity_resolution._history_less_erased(previous, since, settings) %}

{%- set stale %}
    with
    {%- if since %}
    due as (
        select alias_key from {{ identity_resolution._changes('int_identity__aliases', since) }} as aliases
        where changed_batch > {{ since }}
        union all
        select alias_key from {{ identity_resolution._rows('int_identity__aliases') }} as aliases
        where {{ identity_resolution._is_in('node_key', identity_resolution._changes('int_identity__windows', since)) }}
    ),
    {%- endif %}

    present as ({{ present }}),

    past as (
        select * from {{ history }} as history
        where
            entry_type in ('alias', 'gone') and ended_at is null and not is_purged
            and {{ identity_resolution._is_in(identity_resolution._key(['alias_id'], settings), 'due', 'alias_key') if since else 'true' }}
    )

    select
        coalesce(present.alias_id, past.alias_id) as alias_id,
        case when past.entry_type = 'alias' then past.merged_id end as old_merged_id,
        present.merged_id as new_merged_id,
        past.is_identified as was_identified,
        present.is_identified,
        past.is_personal and present.is_personal as stays_personal,
        present.is_personal,
        coalesce(past.was_shared, false) or coalesce(present.was_shared, false) as was_shared
    from present
    full join past on present.alias_id = past.alias_id
    where
        (present.alias_id is not null) <> coalesce(past.entry_type = 'alias', false)
        or (present.alias_id is not null and (
            coalesce(past.merged_id, '') <> coalesce(present.merged_id, '')
            or past.is_identified <> present.is_identified
            or past.is_personal <> present.is_personal
            or (present.was_shared and not past.was_shared)
        ))
{%- endset %}

with history as {{ identity_resolution._inlined() }} {{ history }},

-- The aliases whose open entry is out of date.
stale as (
    {{ identity_resolution._step(stale) }}
),

{{ identity_resolution._id_changes('stale') }}

-- Gone aliases are pointed at the heir at once, so that no lookup has to follow a chain.
gone as (
    select
        leads.alias_id,
        case when ended.old_merged_id is null then leads.merged_id else ended.heir_id end as merged_id,
        leads.was_shared
    from (
        select alias_id, old_merged_id as merged_id, was_shared from stale
        where new_merged_id is null
        union all
        select history.alias_id, history.merged_id, history.was_shared
        from history
        inner join ended on history.merged_id = ended.old_merged_id
        where history.entry_type = 'gone' and history.ended_at is null and {{ identity_resolution._is_not_in('history.alias_id', 'stale', 'alias_id') }}
    ) as leads
    left join ended on leads.merged_id = ended.old_merged_id
),

new_entries as (
    select 'alias' as entry_type, alias_id, new_merged_id as merged_id, is_identified, is_personal, was_shared, {{ no_count }} as alias_count
    from stale
    where new_merged_id is not null
    union all
    select 'gone' as entry_type, alias_id, merged_id, false as is_identified, false as is_personal, was_shared, {{ no_count }} as alias_count
    from gone
    union all
    select change_type, old_merged_id, new_merged_id, was_identified, false as is_personal, false as was_shared, count(*) as alias_count
    from changes
    group by change_type, old_merged_id, new_merged_id, was_identified
),

written as (
    select
        alias_id,
        {{ identity_resolution._any("entry_type in ('alias', 'gone')") }} as is_superseded
    from (
        select alias_id, entry_type from new_entries
        union all
        select alias_id, 'erased' as entry_type from history where is_touched
    ) as added_to
    group by alias_id
)

select
    {%- for name in columns.split(', ') %}
    history.{{ name }},
    {%- endfor %}
    history.changed_at,
    coalesce(
        history.ended_at, case when written.is_superseded and history.entry_type in ('alias', 'gone') then {{ identity_resolution._run_time() }} end
    ) as ended_at,
    history.is_purged as _is_gone
from history
{{ 'inner' if since else 'left' }} join written on history.alias_id = written.alias_id

union all
{%- else %}

with new_entries as (
    select
        *,
        cast('alias' as {{ dbt.type_string() }}) as entry_type,
        {{ no_count }} as alias_count
    from ({{ present }}) as present
)
{%- endif %}

select
    {{ columns }},
    {{ identity_resolution._run_time() }} as changed_at,
    {{ identity_resolution._timestamp(none) }} as ended_at,
    false as _is_gone
from new_entries
