-- One row for each day, over all event sources. Changes of id count on the day of the run that found them,
-- which may have no events yet.
{{ config(**identity_resolution._config('table', enabled=identity_resolution._settings().has_events, settings='all')) }}

with counts as (
    select * from {{ ref('identity_resolution', 'int_identity__daily_counts').render() }}
    where source_name = ''
),

changes as (
    select
        change_date,
        count(distinct case when change_type = 'merged' then old_merged_id end) as merged_ids,
        count(distinct case when coalesce(joins_known_people, true) then old_merged_id end) as merged_people,
        count(distinct case when change_type = 'split' then old_merged_id end) as split_ids,
        count(distinct case when was_identified then old_merged_id end) as changed_people
    from {{ ref('identity_resolution', 'identity__id_changes').render() }}
    group by change_date
),

population as (
    select count(*) as people
    from {{ ref('identity_resolution', 'int_identity__aliases').render() }}
    where alias_key = person_key and is_identified and not is_erased and rejection is null
)

select
    coalesce(counts.event_date, changes.change_date) as event_date,
    {{ identity_resolution._health_columns() }},
    coalesce(changes.merged_ids, 0) as id_merges,
    coalesce(changes.merged_people, 0) as identified_merges,
    coalesce(changes.split_ids, 0) as id_splits,
    {{ identity_resolution._ratio('coalesce(changes.changed_people, 0)', 'population.people') }} as id_churn_pct
from counts
full join changes on counts.event_date = changes.change_date
cross join population
