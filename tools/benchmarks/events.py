"""Aliases, mapping and stitched events, built whole."""

from benchmarks.figures import Figure
from benchmarks.measure import first_build, median_cost
from benchmarks.peers import run_peer
from benchmarks.traffic import CORE, check_events, traffic_project

AS_NARROW = (
    "create or replace table visits as select * exclude (url, session_id, platform, true_person) from visits"
)
# Every visit on one device, and about one in ten signed in.
AS_KIOSK = """
    create or replace table visits as select * replace (
        'kiosk' as anonymous_id, if(event_id % 2 = 0, user_id, null) as user_id
    ) from visits
"""


def _full_build(project):
    cost = first_build(project, *CORE)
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
    for work, change in [("10 million events", ""), ("The same with only ids and times", AS_NARROW)]:
        with traffic_project("duckdb", 10_000_000, options, change=change) as project:
            if change:
                visits, *others = project.vars["identity_sources"]
                narrow = {key: visits[key] for key in visits.keys() - {"columns", "session_id"}}
                project.vars["identity_sources"] = [narrow, *others]
            costs = [(_full_build(project), _copy(project)) for _ in range(options.runs)]
        full, copy = map(median_cost, zip(*costs, strict=True))
        yield Figure(work, full, "a table copy", copy)
        if not change:
            ordinary = _full_cost(options, 1_000_000)
            yield Figure("Ten times the events", full, "a million", ordinary)
    kiosk = _full_cost(options, 1_000_000, AS_KIOSK)
    yield Figure("A kiosk: 100,000 sightings, a million events", kiosk, "ordinary events", ordinary)
