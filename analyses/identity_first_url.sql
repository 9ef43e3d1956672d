-- What was the first URL that each user visited, even before they signed in, on whichever device?
-- One row for each person. Needs `columns: [url]` on a source of events.
{{ config(enabled=identity_resolution._settings().has_events) }}

with visits as (
    select
        merged_id,
        account_id,
        is_identified,
        url,
        event_timestamp,
        row_number() over (partition by merged_id order by event_timestamp, url) as visit_number
    from {{ ref('identity_resolution', 'identity__events_stitched').render() }}
    where
        url is not null
        and event_timestamp is not null
        -- The id of an ambiguous event names a shared device, not a person.
        and resolution not in ('ambiguous', 'none', 'pending')
)

select
    merged_id,
    account_id,
    is_identified,
    url as first_url,
    event_timestamp as first_visit_at
from visits
where visit_number = 1
