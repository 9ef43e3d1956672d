-- One row for each set, load day and event date, with its count and times. Only those that differ from the stored
-- ones are written, so a day or a table that was read again and had not changed makes no work further down.
{{ config(**identity_resolution._config('stored', settings='facts', cluster=['set_key'], date='load_day')) }}
{%- set since = identity_resolution._stored(['set_key', 'load_day'], keeps_gone=true) %}
{%- set facts = identity_resolution._changes('int_identity__facts', since) %}
{%- set days = identity_resolution._days_of(
    'select source_name, load_day from ' ~ facts ~ ' as facts union all select source_name, load_day from ' ~ this ~ ' where has_future'
) if since else none %}
{%- set columns = 'source_name, load_day, set_key, event_date, row_count, first_seen_at, last_seen_at, time_checksum, has_future' %}

with timed as (
    select
        *,
        {{ identity_resolution._trusted_time('seen_at') }} as trusted_at
    from {{ identity_resolution._rows('int_identity__facts') }} as facts
    where {{ identity_resolution._is_due(days) }}
),

counted as (
    select
        source_name,
        load_day,
        set_key,
        event_date,
        count(*) as row_count,
        min(trusted_at) as first_seen_at,
        max(trusted_at) as last_seen_at,
        {{ identity_resolution._big('coalesce(sum(mod(' ~ identity_resolution._epoch_microseconds('seen_at') ~ ', 999999937)), 0)') }} as time_checksum,
        count(trusted_at) < count(seen_at) as has_future
    from timed
    group by source_name, load_day, set_key, event_date
)
{%- if since %},

differing as (
    select
        source_name,
        load_day,
        set_key,
        event_date
    from (
        select {{ columns }} from counted
        union all
        select {{ columns }} from {{ this }} where not _is_gone and {{ identity_resolution._is_due(days) }}
    ) as new_and_old
    group by {{ columns }}
    having count(*) = 1
),

dates as (
    select distinct * from differing
)

select
    counted.*,
    false as _is_gone
from counted
inner join (select distinct set_key, load_day from dates) as changed on counted.set_key = changed.set_key and counted.load_day = changed.load_day

union all

select dates.*, {{ 'null, ' * 5 }}true
from dates
left join counted
    on
        dates.set_key = counted.set_key
        and dates.load_day = counted.load_day
        and (dates.event_date = counted.event_date or coalesce(dates.event_date, counted.event_date) is null)
where counted.set_key is null
{%- else %}

select
    {{ columns }},
    false as _is_gone
from counted
{%- endif %}
