"""A day's run on two years of history, with every model and test, and what it costs to read the events."""

import time
from datetime import date, timedelta
from statistics import median

from benchmarks.figures import Figure
from benchmarks.measure import median_cost, run_dbt
from benchmarks.stage import one_row
from benchmarks.traffic import check_events, load_batch, traffic_project

TWO_YEARS = 730
# The first comes from disk.
READINGS = 3
READS = {
    "People a day, for 30 days": """
        select event_date, count(distinct merged_id) from {events} where event_date > '{month_ago}' group by 1
    """,
    "Each person's events and first time": """
        select count(*), sum(events), max(first_at) from (
            select merged_id, count(url) as events, min(event_timestamp) as first_at from {events} group by 1
        ) as people
    """,
    "One person's events": "select event_id, url from {events} where merged_id = '{person}'",
}


def _build(project):
    return run_dbt(project, "build", "--select", "identity_resolution")


def _next_day(project):
    load_batch(project)
    project.vars["identity_as_of"] = str(
        date.fromisoformat(project.vars["identity_as_of"]) + timedelta(days=1)
    )
    return _build(project)


def _reads(project, name):
    view, table = project.output("identity__events_stitched"), project.source("events_table")
    project.warehouse.execute(
        f"create table {table} as select * from {view} order by event_date; analyze {table}"
    )
    (person,) = one_row(project, f"select min(merged_id) from {table} where account_id is not null")
    month_ago = date.fromisoformat(project.vars["identity_as_of"]) - timedelta(days=31)

    def timed(sql, events):
        started = time.perf_counter()
        _, rows = project.warehouse.execute(sql.format(events=events, person=person, month_ago=month_ago))
        return time.perf_counter() - started, sorted(rows)

    for read, sql in READS.items():
        pairs = [(timed(sql, view), timed(sql, table)) for _ in range(READINGS)]
        assert all(ours[1] == theirs[1] for ours, theirs in pairs)
        ours, theirs = (median(pair[side][0] for pair in pairs) for side in (0, 1))
        yield {
            f"Reading the events, {name}": read,
            "The view, s": f"{ours:.2f}",
            "A table, s": f"{theirs:.2f}",
            "Ratio": f"{ours / theirs:.1f}x the time",
        }


def days(database, name, events, options):
    """The long history's days and the short one's are run in turn, so that both meet the same machine."""
    shape = {"options": options, "batches": options.runs}
    with (
        traffic_project(database, events, days=TWO_YEARS, **shape) as long,
        traffic_project(database, events // 10, days=TWO_YEARS // 10, **shape) as short,
    ):
        full = _build(long)
        _build(short)
        costs = [(_next_day(long), _next_day(short)) for _ in range(options.runs)]
        day, short_day = map(median_cost, zip(*costs, strict=True))
        checksum = check_events(long)
        reads = list(_reads(long, name))
        long.warehouse.drop_schema(long.identity_schema)
        again = _build(long)
        assert check_events(long) == checksum

    work = f"{name}, a day's run on {events // 1_000_000} million events"
    yield Figure(work, day, "a full build", median_cost([full, again]), times_faster=True)
    yield Figure("The same day", day, "on a tenth of the history", short_day)
    yield from reads
