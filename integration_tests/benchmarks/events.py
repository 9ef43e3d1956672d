"""Aliases, mapping and stitched events, built whole and brought up to date."""

from benchmarks.figures import Figure
from benchmarks.measure import median_cost, run_models
from benchmarks.peers import run_peer
from benchmarks.traffic import CORE, check_events, load_batch, traffic_project

# Every visit on one device, and about one in ten signed in.
AS_KIOSK = """
    create or replace table visits as select * replace (
        'kiosk' as anonymous_id, if(event_id % 2 = 0, user_id, null) as user_id
    ) from visits
"""


def _full_build(project):
    cost = run_models(project, *CORE, full_refresh=True)
    check_events(project)
    return cost


def _copy(project):
    cost, table = run_peer(project, "copy")
    project.warehouse.execute(f"drop table {table}")
    return cost


def _full_cost(options, events, change=""):
    with traffic_project("duckdb", events, options, change=change) as project:
        return median_cost([_full_build(project) for _ in range(options.runs)])


def events(options):
    runs = range(options.runs)
    with traffic_project("duckdb", 10_000_000, options, batches=options.runs) as project:
        full, copy = map(
            median_cost, zip(*[(_full_build(project), _copy(project)) for _ in runs], strict=True)
        )
        daily = []
        for _ in runs:
            load_batch(project)
            daily.append(run_models(project, *CORE))
        checksum = check_events(project)
        run_models(project, *CORE, full_refresh=True)
        assert check_events(project) == checksum
    yield Figure("10 million events", full, "a table copy", copy, goal=5)
    yield Figure("The same after 1% more rows", median_cost(daily), "the full build", full, True, 4)

    ordinary = _full_cost(options, 1_000_000)
    yield Figure("Ten times the events", full, "a million", ordinary, goal=13)
    kiosk = _full_cost(options, 1_000_000, AS_KIOSK)
    yield Figure("A kiosk: 100,000 sightings, a million events", kiosk, "ordinary events", ordinary, goal=3)
