-- A log of whose each alias was, from which run to which, and of each change of id. It remembers: no source holds this, so
-- it is only ever added to, but for erasure. A visitor is in it only once it has been in the graph.
--
--   alias      an alias in use, with its person
--   gone       an alias that no source has any more, with the person that its id leads to
--   run        a run that wrote the log
--   the rest   a change of that type, from alias_id (the old merged_id) to merged_id
{%- set settings = identity_resolution._settings() %}
{{ config(pre_hook='{{ identity_resolution._erase_history() }}', **identity_resolution._config('memory')) }}
{%- set aliases = ref('identity_resolution', 'int_identity__aliases').render() %}
{%- set day_values = ref('identity_resolution', 'int_identity__day_values').render() %}
{%- set now, no_time = identity_resolution._run_time(), identity_resolution._timestamp(none) %}
{%- set no_text, no_count = identity_resolution._null_text(), identity_resolution._big('null') %}
-- Its hook first takes out what {{ ref('identity_resolution', 'int_identity__erasures').render() }} lists.

with stored as {{ identity_resolution._inlined() }} (
    {%- if identity_resolution._has_own_table() %}
    select * from {{ this }}
    {%- else %}
    select
        {{ no_text }} as entry_type,
        alias_id,
        merged_id,
        is_identified,
        false as is_personal,
        false as was_shared,
        {{ no_count }} as alias_count,
        {{ no_time }} as changed_at,
        {{ no_time }} as ended_at
    from {{ aliases }}
    where false
    {%- endif %}
),

entered as (
    select
        aliases.alias_id,
        aliases.alias_key
    from {{ aliases }} as aliases
    where
        aliases.is_device
        and not aliases.is_erased
        and aliases.rejection is null
        and {{ identity_resolution._is_not_in('aliases.alias_id', '(select alias_id from stored where alias_id is not null)', 'alias_id') }}
),

-- The aliases that were visitors at the last run, and have entered the graph since, get the entry that they did without.
late_entries as (
    select
        entered.alias_id,
        min(day_values.visitor_since) as visitor_since
    from entered
    inner join {{ day_values }} as day_values on entered.alias_key = day_values.node_key
    where day_values.visitor_since <= (select max(runs.changed_at) from stored as runs)
    group by entered.alias_id
),

history as {{ identity_resolution._inlined() }} (
    select * from stored
    union all
    select
        'alias' as entry_type,
        alias_id,
        alias_id as merged_id,
        false as is_identified,
        true as is_personal,
        false as was_shared,
        {{ no_count }} as alias_count,
        visitor_since as changed_at,
        {{ no_time }} as ended_at
    from late_entries
),

past as {{ identity_resolution._inlined() }} (
    select * from history
    where entry_type in ('alias', 'gone') and ended_at is null
),

linked as (
    select
        alias_id,
        merged_id,
        is_identified,
        not is_shared and not is_crowded as is_personal,
        is_shared
    from {{ ref('identity_resolution', 'int_identity__published_aliases').render() }}
),

-- An alias that has left the graph may be a visitor now.
outside as (
    select
        stored.alias_id,
        {{ identity_resolution._key(['stored.alias_id'], settings) }} as alias_key
    from stored
    where
        stored.entry_type in ('alias', 'gone')
        and stored.ended_at is null
        and {{ identity_resolution._is_not_in('stored.alias_id', '(select alias_id from %s where alias_id is not null)' | format(aliases), 'alias_id') }}
),

present as (
    select * from linked
    union all
    select
        alias_id,
        alias_id as merged_id,
        false as is_identified,
        true as is_personal,
        false as is_shared
    from outside
    where alias_key in (
        select lone.node_key from {{ day_values }} as lone
        where lone.is_lone
    )
),

-- The aliases whose open entry is out of date.
stale as (
    select
        coalesce(present.alias_id, past.alias_id) as alias_id,
        case when past.entry_type = 'alias' then past.merged_id end as old_merged_id,
        present.merged_id as new_merged_id,
        past.is_identified as was_identified,
        present.is_identified,
        past.is_personal and present.is_personal as stays_personal,
        present.is_personal,
        coalesce(past.was_shared, false) or coalesce(present.is_shared, false) as was_shared
    from present
    full join past on present.alias_id = past.alias_id
    where
        (present.alias_id is not null) <> coalesce(past.entry_type = 'alias', false)
        or (present.alias_id is not null and (
            coalesce(past.merged_id, '') <> coalesce(present.merged_id, '')
            or past.is_identified <> present.is_identified
            or past.is_personal <> present.is_personal
            or (present.is_shared and not past.was_shared)
        ))
),

{%- set of_old_id = 'over (partition by old_merged_id)' %}
{%- set claimant = 'case when stays_personal then new_merged_id end' %}

moved as (
    select
        *,
        count(case when alias_id = old_merged_id then 1 end) {{ of_old_id }} > 0 as ends_id,
        count(case when alias_id = old_merged_id and was_shared then 1 end) {{ of_old_id }} > 0 as was_ambiguous,
        max(case when alias_id = old_merged_id then new_merged_id end) {{ of_old_id }} as own_new_id,
        case when min({{ claimant }}) {{ of_old_id }} = max({{ claimant }}) {{ of_old_id }} then min({{ claimant }}) {{ of_old_id }} end as only_claimant_id,
        count(new_merged_id) {{ of_old_id }} > 0 as has_aliases_left
    from stale
    where old_merged_id <> coalesce(new_merged_id, '')
),

-- An id ends when its own alias leaves it. Its heir is that alias's new person or, if the alias is gone, the one person
-- who got all of its personal aliases. An id that was ever `ambiguous` stood for several people, and has no heir.
inherited as (
    select
        *,
        case when ends_id and not was_ambiguous then coalesce(own_new_id, only_claimant_id) end as heir_id
    from moved
),

heirs as (
    select distinct
        old_merged_id,
        heir_id
    from inherited
    where ends_id
),

changes as (
    select
        case
            when new_merged_id is null then 'retired'
            when new_merged_id <> coalesce(heir_id, '') then 'split'
            when own_new_id is not null then 'merged'
            else 'renamed'
        end as change_type,
        old_merged_id,
        new_merged_id,
        was_identified
    from inherited
    where new_merged_id is not null or (ends_id and not has_aliases_left)
),

-- Each entry, with whether this run ends it. Gone aliases are pointed at the heir at once, so that no lookup has to follow a chain.
judged as (
    select
        history.*,
        coalesce(history.entry_type in ('alias', 'gone') and history.ended_at is null, false) as is_open,
        stale.alias_id is not null as is_stale,
        stale.alias_id is not null and stale.new_merged_id is null as has_left,
        heirs.old_merged_id is not null as has_id_ended,
        heirs.heir_id
    from history
    left join stale on history.alias_id = stale.alias_id
    left join heirs on history.merged_id = heirs.old_merged_id
),

entries as (
    select
        entry_type, alias_id, merged_id, is_identified, is_personal, was_shared, alias_count, changed_at,
        case when is_open and (is_stale or (entry_type = 'gone' and has_id_ended)) then {{ now }} else ended_at end as ended_at
    from judged

    union all
    select
        'gone' as entry_type,
        alias_id,
        case when has_id_ended then heir_id else merged_id end as merged_id,
        false as is_identified,
        false as is_personal,
        was_shared,
        {{ no_count }} as alias_count,
        {{ now }} as changed_at,
        {{ no_time }} as ended_at
    from judged
    where is_open and (has_left or (entry_type = 'gone' and has_id_ended and not is_stale))

    union all
    select
        'alias' as entry_type,
        alias_id,
        new_merged_id as merged_id,
        is_identified,
        is_personal,
        was_shared,
        {{ no_count }} as alias_count,
        {{ now }} as changed_at,
        {{ no_time }} as ended_at
    from stale
    where new_merged_id is not null

    -- That a lone device has gone is no news.
    union all
    select
        change_type as entry_type,
        old_merged_id as alias_id,
        new_merged_id as merged_id,
        was_identified as is_identified,
        false as is_personal,
        false as was_shared,
        count(*) as alias_count,
        {{ now }} as changed_at,
        {{ no_time }} as ended_at
    from changes
    group by change_type, old_merged_id, new_merged_id, was_identified
    having change_type <> 'retired' or was_identified or count(*) > 1

    union all
    select
        'run' as entry_type,
        {{ no_text }} as alias_id,
        {{ no_text }} as merged_id,
        false as is_identified,
        false as is_personal,
        false as was_shared,
        {{ no_count }} as alias_count,
        {{ now }} as changed_at,
        {{ no_time }} as ended_at
    from (select 1 as one) as this_run
)

select * from entries
where {{ 'false' if identity_resolution._is_trial() else 'true' }}
