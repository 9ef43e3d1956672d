-- Fails for each event source whose rows and stitched events differ in number. A source may be loading during
-- the run, so any number between its rows when the sets were read and its rows now will do.
{%- set settings = identity_resolution._settings() %}
{{ config(enabled=settings.has_events) }}
{%- if identity_resolution._renders(['identity__events_stitched', 'int_identity__sets'], settings.event_sources) %}

with counts as (
    select
        source_name,
        count(*) as stitched,
        0 as rows_read,
        0 as rows_now
    from {{ identity_resolution._ref('identity__events_stitched') }}
    group by source_name
    {%- for entry in settings.event_sources %}
    {%- set name = identity_resolution._literal(entry.name) %}
    union all
    select
        {{ name }} as source_name,
        0 as stitched,
        (
            select coalesce(sum(sets.row_count), 0) from {{ identity_resolution._ref('int_identity__sets') }} as sets
            where sets.source_name = {{ name }}
        ) as rows_read,
        count(*) as rows_now
    from {{ identity_resolution._counted_rows(entry) }} as source_rows
    {%- endfor %}
),

totals as (
    select
        source_name,
        sum(stitched) as stitched,
        sum(rows_read) as rows_read,
        sum(rows_now) as rows_now
    from counts
    group by source_name
)

select *
from totals
where stitched < least(rows_read, rows_now) or stitched > greatest(rows_read, rows_now)
{%- endif %}
