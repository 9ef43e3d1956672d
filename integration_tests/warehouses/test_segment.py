"""Segment's tables on BigQuery, which keep copies of a message and are partitioned by the time of loading."""

from datetime import date, datetime
from types import SimpleNamespace

import pytest
from harness.compare import EVENTS

pytestmark = pytest.mark.warehouses("bigquery")

COLUMNS = dict.fromkeys(("id", "anonymous_id"), "text") | dict.fromkeys(
    ("timestamp", "uuid_ts", "_partitiontime"), "timestamptz"
)


def message(id, loaded_on):
    return (id, "cookie", datetime(2024, 1, 1), datetime(2024, 1, loaded_on, 9), datetime(2024, 1, loaded_on))


def event_ids(project):
    return sorted(row["event_id"] for row in project.rows(EVENTS))


@pytest.fixture(scope="module")
def runs(new_project):
    project = new_project()
    history = [("old", 1), ("same_day", 2), ("same_day", 2), ("next_day", 2), ("next_day", 3), ("later", 20)]
    project.create_table("pages", COLUMNS, [message(*row) for row in [*history, ("newest", 24)]])
    project.create_table("tracks_view", dict(list(COLUMNS.items())[:-1]), [message("viewed", 1)[:-1]])
    project.create_table("screens", COLUMNS)
    project.vars["identity_sources"] = [
        {"name": table, "source": ["raw", table], "preset": "segment"} for table in project.data
    ]
    project.build(EVENTS)
    first = event_ids(project)
    project.append("pages", [message("later", 25), message("today", 25)])
    # The view's 60 days have moved on.
    project.warehouse.execute(f"delete from {project.source('tracks_view')} where true")
    project.append("tracks_view", [("viewed_today", "cookie", *[datetime(2024, 1, 25, 9)] * 2)])
    return SimpleNamespace(project=project, first=first, daily=project.build(EVENTS))


def test_a_message_counts_once(runs):
    assert runs.first == ["later", "newest", "next_day", "old", "same_day", "viewed"]


def test_a_daily_run_skips_a_copy_of_an_earlier_day_and_keeps_what_left_the_view(runs):
    assert event_ids(runs.project) == sorted([*runs.first, "today", "viewed_today"])


def test_a_daily_run_reads_no_stored_column_of_old_partitions(runs):
    statements = runs.project.warehouse.scans(runs.daily)
    scans = [scan for _, scans in statements for scan in scans if scan.table.endswith(".pages")]
    paid = [scan.days["_partitiontime"][0][0] for scan in scans if scan.columns - {"_partitiontime"}]
    assert paid and min(paid) >= date(2024, 1, 15)


def test_no_statement_for_three_sources_nears_the_limit_on_complexity(runs):
    """BigQuery writes a CTE out at each use."""
    assert max(len(scans) for _, scans in runs.project.warehouse.scans(runs.daily)) <= 100
