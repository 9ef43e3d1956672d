"""Who each method says made each event, against who really did."""

import duckdb
import networkx

from benchmarks.measure import run_models
from benchmarks.traffic import CORE, check_events, traffic_project

# Each gives event_id and the account that it is credited to, or null.
METHODS = {
    "identity_resolution": "select cast(event_id as bigint) as event_id, account_id from {events}",
    "Plain connected components": """
        select event_id, account_id from visits left join components using (anonymous_id)
    """,
    "Last user wins": """
        select event_id, coalesce(user_id, last_user) as account_id
        from visits left join (
            select anonymous_id, arg_max(user_id, (event_time, event_id)) as last_user
            from visits where user_id is not null group by anonymous_id
        ) using (anonymous_id)
    """,
    "Narrator's rule": """
        with run_ends as (
            select anonymous_id, user_id, event_time, event_id from visits where user_id is not null
            qualify user_id is distinct from
                lead(user_id) over (partition by anonymous_id order by event_time, event_id)
        ),
        runs as (
            select anonymous_id, user_id, case
                when row_number() over (partition by anonymous_id order by event_time, event_id) = 1
                then timestamp '1970-01-01' else event_time - interval 30 minutes
            end as opens_at
            from run_ends
        )
        select event_id, runs.user_id as account_id
        from visits asof left join runs on visits.anonymous_id = runs.anonymous_id and event_time > opens_at
    """,
}


def _components(connection):
    """Each cookie with its component's lowest account."""
    pairs = connection.execute(
        "select distinct anonymous_id, user_id from visits where user_id is not null"
    ).fetchall()
    accounts = {account for _, account in pairs}
    cookies, owners = [], []
    for component in networkx.connected_components(networkx.Graph(pairs)):
        cookies += component - accounts
        owners += [min(component & accounts)] * len(component - accounts)
    connection.execute(
        "create temp table components as select unnest(?) as anonymous_id, unnest(?) as account_id",
        [cookies, owners],
    )


def accuracy(options):
    with traffic_project("duckdb", 1_000_000, options, kiosk_sessions_per_day=10) as project:
        run_models(project, *CORE)
        check_events(project)
        with duckdb.connect(project.warehouse.path) as connection:
            connection.execute(f"set schema = '{project.schema}'; set enable_progress_bar = false")
            _components(connection)
            for method, query in METHODS.items():
                wrong, right, total = connection.execute(f"""
                    select count(*) filter (owner <> true_person),
                        count(*) filter (owner = true_person), count(*)
                    from ({query.format(events=project.output("identity__events_stitched"))})
                    join visits using (event_id)
                    left join (select distinct user_id as account_id, true_person as owner from visits)
                        using (account_id)
                """).fetchall()[0]
                yield {
                    "Method": method,
                    "Events given to the wrong person": f"{wrong:,} ({wrong / total:.2%})",
                    "To the right person": f"{right:,} ({right / total:.2%})",
                }
