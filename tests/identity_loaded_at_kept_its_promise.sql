-- Fails for each source that gained or lost rows from before its cutoff, where no incremental run looks.
-- Run once with --full-refresh. If it happens again, raise overlap_minutes or remove loaded_at.
{%- set settings = identity_resolution._settings() %}
{%- set entries = settings.sources | selectattr('loaded_at') | list %}
{{ config(enabled=entries | length > 0) }}
{%- set counts_events = entries | selectattr('reader.day_tables') | selectattr('where') | selectattr('events') | list %}
{%- if identity_resolution._renders(['int_identity__sets', counts_events and 'identity__events_stitched'], entries) %}
{%- set sets = identity_resolution._ref('int_identity__sets') %}
{#- A dry run writes no state. #}
{%- set state = identity_resolution._sibling(sets, 'state') if not flags.EMPTY
    else '(select source_name, _loaded_at as cutoff from ' ~ sets ~ ' where false)' %}

with counts as (
    {%- for entry in entries %}
    {%- set name = identity_resolution._literal(entry.name) %}
    select
        {{ name }} as source_name,
        (
            select coalesce(sum(sets.settled_count), 0) from {{ sets }} as sets
            where sets.source_name = {{ name }}
        ) as rows_read,
        count(*) as rows_now
    from {{ identity_resolution._counted_rows(entry) }} as source_rows
    inner join {{ state }} as state on state.source_name = {{ name }}
    where source_rows.loaded_at < state.cutoff
    {{ 'union all' if not loop.last }}
    {%- endfor %}
)

select *
from counts
where rows_read <> rows_now {{ 'and false' if flags.EMPTY }}
{%- endif %}
