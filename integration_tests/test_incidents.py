"""Twelve weeks of generated traffic, with a tracking bug on the site for the last two days."""

from dataclasses import replace

import pytest
from alarms.scenario import CAUSES, load, two_days_of

from dbt_identity.sample import Traffic

pytestmark = pytest.mark.warehouses("duckdb")

CLEAN = Traffic(days=84, events_per_day=3_000)


@pytest.fixture(scope="module")
def shop(new_project):
    return new_project()


def build(project, traffic):
    """The findings, and the tests that they raised."""
    load(project, traffic)
    project.build("identity__findings")
    run = project.dbt("test", "--select", "tag:identity_monitoring", check=False)
    raised = {name for name, status in run.statuses.items() if status in ("warn", "fail")}
    assert "error" not in run.statuses.values(), run.output
    return project.rows("identity__findings"), raised


def test_clean_traffic_raises_nothing(shop):
    assert build(shop, CLEAN) == ([], set())


@pytest.mark.parametrize("bug", CAUSES)
def test_a_bug_raises_a_test_and_is_given_its_cause(shop, bug):
    findings, raised = build(shop, replace(CLEAN, incidents=two_days_of(bug, CLEAN.last_date)))
    assert {f"identity_{row['check_name']}" for row in findings if row["cause"] == CAUSES[bug]} & raised
    assert "app" not in {row["source_name"] for row in findings}
    # One bug is not reported as another. An unlisted placeholder is a placeholder too.
    others = set(CAUSES.values()) - {CAUSES[bug], CAUSES[bug].removeprefix("unlisted_")}
    assert not others & {row["cause"] for row in findings}
