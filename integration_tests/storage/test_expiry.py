"""Old rows outlive a source that says it expires them. If it has not said so, their loss stops the run."""

from datetime import datetime

import pytest
from harness.compare import ALIASES, EVENTS, assert_equals_solver, columns_holding
from harness.ten_days import STAGING, add_ten_days, contents
from harness.visits import at, days_since, visit
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "postgres")
HISTORY = "int_identity__id_history"


@pytest.fixture(scope="module")
def expired(new_project):
    """The source has lost seven days and a half. The tests go on from one another's runs."""
    project = new_project()
    add_ten_days(project)
    project.build()
    project.expire("visits", before=at("12:15", day=8))
    return project


def run_facts(project, *arguments):
    return project.dbt(
        "run", "--select", "staged", "int_identity__load_days+", *arguments, check=False
    ).output


def test_a_source_that_has_not_said_that_it_expires_rows_or_not_so_soon_stops_the_run(expired):
    before = contents(expired, "int_identity__facts", EVENTS, ALIASES, HISTORY)
    output = run_facts(expired, "--full-refresh")
    assert "the source 'visits' no longer has 70 of its oldest rows" in output
    assert "give it expires_after_days" in output and "identity_accept_loss" in output
    expired.vars["identity_sources"][0]["expires_after_days"] = days_since(at(day=5))
    assert "no longer has 20 of its oldest rows" in (output := run_facts(expired))
    assert "lower its expires_after_days" in output
    assert contents(expired, "int_identity__facts", EVENTS, ALIASES, HISTORY) == before
    expired.vars["identity_sources"][0]["expires_after_days"] = days_since(at(day=8))


def assert_all_is_kept(project, events=100):
    assert len(project.rows(EVENTS)) == events
    assert_equals_solver(project)
    assert {row["first_url"] for row in project.rows("identity__persons") if row["account_id"]} == {"/1"}


def test_deleted_rows_leave_while_expired_ones_stay_and_the_build_says_so(expired):
    expired.edit("visits", lambda row: None if row["anonymous_id"] == "bob 9" else row)
    run = expired.dbt("build")
    assert "reading 48 rows of 3 load days; 5 rows of other days are unchanged" in run.output
    assert_all_is_kept(expired, events=98)
    assert columns_holding(expired, ["bob 9"]) == set()


def test_no_change_of_code_or_settings_and_no_full_refresh_drops_expired_days(expired):
    expired.write("models/staged.sql", "-- A comment.\n" + STAGING + " where event_id <> 'cy 10 12:00'")
    expired.data["visits"] = [row for row in expired.data["visits"] if row["event_id"] != "cy 10 12:00"]
    expired.vars |= {
        "identity_blocked_values": ["di 2"],
        "identity_timezone": "Europe/Paris",
        "identity_key_salt": 1,
    }
    expired.vars["identity_sources"][0]["identifiers"]["phone"] = "phone"
    expired.set_overrides([{"action": "erase", "alias_id": alias_id("anonymous_id", "eve 3")}])
    expired.build()
    assert_all_is_kept(expired, events=97)

    del expired.vars["identity_timezone"]
    # A straggler with an old stamp must not make the expired days look deleted.
    expired.append("visits", [visit(day=-30, d="straggler", event="straggler", loaded_at=at(day=-30))])
    expired.build(full_refresh=True)
    assert_all_is_kept(expired, events=98)


def test_a_source_with_expired_rows_cannot_be_left_out_by_mistake(expired):
    expired.vars["identity_sources"][0]["name"] = "vists"
    run = expired.dbt("run", "--select", "staged", "int_identity__load_days+", check=False)
    expired.vars["identity_sources"][0]["name"] = "visits"
    assert "the source 'visits' is no longer in identity_sources, but 80 of its rows" in run.output
    assert len(expired.rows(EVENTS)) == 98


def test_keep_days_lets_expired_days_go(expired):
    expired.vars["identity_keep_days"] = (datetime.now() - at(day=5)).days
    expired.build()
    days = {row["url"] for row in expired.rows(EVENTS)}
    assert days >= {"/6", "/7", "/8"} and not days & {"/1", "/2", "/3"}
    assert columns_holding(expired, ["ann 2"]) == set()


@pytest.mark.warehouses("duckdb")
@pytest.mark.slow
def test_dates_that_vanish_from_a_bulk_load_stop_the_run_but_not_those_that_a_where_leaves_out(project):
    add_ten_days(project)
    project.edit("visits", lambda row: row | {"loaded_at": at(day=12)})
    project.build(EVENTS)
    project.vars["identity_sources"][0]["where"] = "url <> '/1'"
    project.build(EVENTS)
    project.edit("visits", lambda row: None if row["url"] in ("/1", "/2") else row)
    assert "no longer has 10 of its oldest rows" in run_facts(project)
    project.dbt("run", "--select", f"+{EVENTS}", "--vars", "{identity_accept_loss: [visits]}")
    assert len(project.rows(EVENTS)) == 80
