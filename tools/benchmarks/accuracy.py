"""Who each method says made each event, or owns each customer record, against the truth."""

from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import duckdb
import networkx

from benchmarks import shop_peers
from benchmarks.measure import run_models
from benchmarks.stage import staged
from benchmarks.traffic import CORE, check_events, traffic_project
from dbt_identity.shop import SHOPS, TABLES, as_events, generate, one_login, score_events, three_logins

SETUPS = {"one_login": one_login, "three_logins": three_logins}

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


def _package_score(project, settings):
    project.vars = as_events(settings)
    project.build("identity__events_stitched", full_refresh=True)
    return score_events(
        lambda sql: project.warehouse.execute(sql)[1],
        project.source("true_records"),
        project.output("identity__events_stitched"),
    )


@contextmanager
def staged_shop(name, options):
    shop = SHOPS[name]
    shop = replace(shop, seed=shop.seed + options.seed, people=int(shop.people * options.scale))
    with staged("duckdb", partial(generate, shop), TABLES) as (project, _):
        yield shop, project


def shops(options):
    """Pairwise precision, recall and mixed people, over the customer records of each dirty shop."""
    for name in options.shops:
        with staged_shop(name, options) as (shop, project):
            for setup in options.setups:
                settings = SETUPS[setup](shop)
                scores = {
                    "identity_resolution": _package_score(project, settings),
                    "`identity_bridging: always`": _package_score(
                        project, settings | {"identity_bridging": "always"}
                    ),
                }
                rows = shop_peers.read_rows(project)
                scores["Plain connected components"] = shop_peers.connected_components(rows)
                scores["Last user wins"] = shop_peers.last_user_wins(rows)
                yield {"Shop": name, "Set-up": setup} | {
                    method: f"{score.precision:.3f} / {score.recall:.3f} / {score.mixed}"
                    for method, score in scores.items()
                }
