"""The daily health after a second run changes ids, and the analyses of recent days."""

from datetime import UTC, date, datetime, timedelta

import pytest
from harness.visits import add_visits, visit

pytestmark = pytest.mark.slow

AS_OF = date(2024, 3, 4)
DAYS = (AS_OF - date(2024, 1, 1)).days


@pytest.fixture(scope="module")
def shop(new_project):
    """Built twice. In between, a visitor signs in, two emails meet, and a link between two others goes."""
    kept = [
        visit(day=DAYS, u="u1", d="d1", session_id="s1"),
        visit(day=DAYS, u="u1", d="d2", session_id="s1"),
        visit(day=DAYS - 7, u="u2", d="d3", session_id="s2"),
        visit(day=DAYS - 7, d="d4", session_id="s2"),
        visit(day=DAYS - 35, e="a@x.test", d="d5"),
        visit(day=DAYS - 35, e="a@y.test", d="d6"),
        visit(day=1, e="c@x.test", d="d7"),
        visit(day=1, e="c@y.test"),
    ]
    project = new_project()
    project.vars = {"identity_as_of": AS_OF, "identity_health_days": 44}
    for rows in (
        [visit(day=2, e="c@y.test", d="d7")],
        [visit(day=2, u="u2", d="d4"), visit(day=2, e="a@y.test", d="d5")],
    ):
        add_visits(project, kept + rows)
        project.build("identity__daily_health", "identity__events_stitched")
    return project


def test_id_changes_count_on_the_day_of_the_run(shop):
    (row,) = [row for row in shop.rows("identity__daily_health") if row["id_merges"] or row["id_splits"]]
    assert (datetime.now(UTC).date() - row["event_date"]).days in (0, 1)
    assert (row["total_events"], row["id_merges"], row["identified_merges"], row["id_splits"]) == (0, 2, 1, 1)
    # Two of five identified people.
    assert row["id_churn_pct"] == 40


def test_health_days_leaves_out_older_events(shop):
    assert sum(row["total_events"] for row in shop.rows("identity__daily_health")) == 6


def test_the_dashboard_has_the_last_30_days(shop):
    rows = shop.analysis_rows("identity_dashboard")
    assert [row["event_date"] for row in rows] == [AS_OF - timedelta(days=day) for day in range(1, 31)]
    assert (rows[0]["total_events"], rows[0]["stitch_rate_pct"], rows[0]["change_in_a_week"]) == (2, 100, 0)


def test_fragmentation_counts_people_by_their_recent_devices(shop):
    assert shop.analysis_rows("identity_fragmentation") == [{"devices": 2, "people": 2, "people_pct": 100}]


def test_the_session_key_check_lists_recent_ids_on_several_devices(shop):
    rows = shop.analysis_rows("identity_session_key_check")
    assert [(row["session_id"], row["devices"], row["people"]) for row in rows] == [("s1", 2, 1)]
