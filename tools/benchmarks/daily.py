"""A full build and a day's run on two years of history, beside an older release, and reading the outputs."""

import time
from datetime import date, timedelta
from statistics import median

from benchmarks.figures import Figure
from benchmarks.measure import median_cost, run_dbt
from benchmarks.stage import on_release, one_row
from benchmarks.traffic import SOURCES, check_events, load_batch, traffic_project

TWO_YEARS = 730
# The first comes from disk.
READINGS = 5
EVENT_READS = {
    "People a day, for 30 days": """
        select event_date, count(distinct merged_id) from {rows} where event_date > '{month_ago}' group by 1
    """,
    "Each person's events and first time": """
        select count(*), sum(events), max(first_at) from (
            select merged_id, count(url) as events, min(event_timestamp) as first_at from {rows} group by 1
        ) as people
    """,
    "One person's events": "select event_id, url from {rows} where merged_id = '{person}'",
}
ALIAS_READS = {
    "Each person's aliases and first time": """
        select count(*), sum(aliases), max(first_at) from (
            select merged_id, count(alias) as aliases, min(first_seen_at) as first_at from {rows} group by 1
        ) as people
    """,
    "Every column of every alias": """
        select max(alias_id), max(alias_type), max(alias), max(merged_id), max(canonical_alias),
            max(canonical_alias_type), count(case when is_identified or is_shared then 1 end),
            sum(account_count), min(first_seen_at), max(last_seen_at)
        from {rows}
    """,
    "One visitor, by value": "select merged_id from {rows} where alias = '{visitor}'",
    "One account, by id": "select merged_id from {rows} where alias_id = '{person}'",
}


def _build(project):
    return run_dbt(project, "build", "--select", "identity_resolution")


def _full_build(project):
    project.warehouse.drop_schema(project.identity_schema)
    return _build(project)


def _next_day(project):
    load_batch(project)
    as_of = date.fromisoformat(project.vars["identity_as_of"])
    project.vars["identity_as_of"] = str(as_of + timedelta(days=1))


def _in_turn(project, before, options):
    """The median cost of a full build and of a day's run, for each of the two."""
    full = [(_full_build(project), _full_build(before)) for _ in range(options.runs)]
    day = []
    for _ in range(options.runs):
        _next_day(project)
        day.append((_build(project), _build(before)))
    return (map(median_cost, zip(*costs, strict=True)) for costs in (full, day))


def _reads(project, title, reads, ours, against, theirs, **values):
    def timed(sql, rows):
        started = time.perf_counter()
        _, found = project.warehouse.execute(sql.format(rows=rows, **values))
        return time.perf_counter() - started, sorted(found)

    for read, sql in reads.items():
        pairs = [(timed(sql, ours), timed(sql, theirs)) for _ in range(READINGS)]
        assert all(one[1] == other[1] for one, other in pairs)
        now, then = (median(pair[side][0] for pair in pairs) for side in (0, 1))
        yield {
            title: read,
            "Ours, s": f"{now:.2f}",
            against: f"{then:.2f}",
            "Ratio": f"{now / then:.1f}x the time",
        }


def _all_reads(project, before, name, version):
    aliases, table = project.output("identity__user_aliases"), project.source("aliases_table")
    project.warehouse.execute(f"create table {table} as select * from {aliases}; analyze {table}")
    person, visitor = one_row(
        project,
        f"select min(case when alias_type = 'user_id' then alias_id end), "
        f"max(case when not is_identified then alias end) from {table}",
    )
    month_ago = date.fromisoformat(project.vars["identity_as_of"]) - timedelta(days=31)
    values = {"person": person, "visitor": visitor, "month_ago": month_ago}
    events, events_before = (side.output("identity__events_stitched") for side in (project, before))
    yield from _reads(
        project,
        f"Reading the events, {name}",
        EVENT_READS,
        events,
        f"{version}, s",
        events_before,
        **values,
    )
    yield from _reads(
        project, f"Reading the aliases, {name}", ALIAS_READS, aliases, "A table, s", table, **values
    )


def days(database, name, events, options):
    with (
        traffic_project(database, events, options, options.runs, days=TWO_YEARS) as project,
        on_release(project, options.against) as before,
    ):
        (full, full_before), (day, day_before) = _in_turn(project, before, options)
        check_events(project)
        reads = list(_all_reads(project, before, name, options.against))
    yield Figure(
        f"{name}, a day's run on {events // 1_000_000} million events", day, options.against, day_before
    )
    yield Figure("A full build", full, options.against, full_before)
    yield from reads


def worst_day(options):
    """Each visitor has a second device id, so every alias has a link and none stays out of the graph."""
    with (
        traffic_project("duckdb", 5_000_000, options, options.runs, days=TWO_YEARS) as project,
        on_release(project, options.against) as before,
    ):
        identifiers = SOURCES[0]["identifiers"] | {"device_id": "'device ' || anonymous_id"}
        project.vars["identity_sources"] = [SOURCES[0] | {"identifiers": identifiers}, *SOURCES[1:]]
        (full, full_before), (day, day_before) = _in_turn(project, before, options)
        check_events(project)
    yield Figure(
        "DuckDB, a day's run on 5 million events, every alias linked", day, options.against, day_before
    )
    yield Figure("The same day", day, "a full build", full)
    yield Figure("That full build", full, options.against, full_before)


def nothing_new(options):
    """On a small project the time is dbt's and Jinja's, so this compares whole commands."""
    with (
        traffic_project("duckdb", 20_000, options) as project,
        on_release(project, options.against) as before,
    ):
        _, *again = ((_build(project), _build(before)) for _ in range(1 + READINGS))
        check_events(project)
    now, then = (median_cost(costs).command_s for costs in zip(*again, strict=True))
    yield {
        "Work": "20,000 events, nothing new",
        "Command s": f"{now:.1f}",
        "Against": f"{options.against}, {then:.1f} s",
        "Ratio": f"{now / then:.2f}x the time",
    }
