"""After any run, the outputs equal the solver's and a full refresh's."""

from datetime import timedelta

import pytest
from harness import Project
from harness.compare import SOLVED, assert_same_outputs, outputs
from harness.days import Days
from harness.tangles import START


@pytest.fixture
def days(project, warehouse, tmp_path, seed):
    with Project(warehouse, tmp_path / "twin") as twin:
        yield Days(project, twin, seed)


@pytest.mark.warehouses("duckdb", "postgres")
def test_every_run_equals_a_full_refresh_and_the_solver(days):
    changes = [[days.change_overrides], [days.change_settings], [days.change_sources]]
    schedule = [
        [days.delete_rows, days.upsert_rows, days.run_some_models],
        [days.expire_rows, days.kill_a_run],
        [days.erase, days.delete_rows],
        days.random.choice(changes),
    ]
    days.random.shuffle(schedule)
    days.project.vars["identity_events_table"] = days.project.warehouse.name == "postgres"
    days.project.vars["identity_id_policy"] = (
        "oldest" if days.project.warehouse.name == "postgres" else "strongest"
    )
    days.build_and_check()
    for steps in [*schedule, [days.run_some_models]]:
        # pytest shows this on a failure.
        print("a day with", [step.__name__ for step in steps])
        days.load()
        for step in steps:
            step()
        days.build_and_check()
    days.check_history()
    days.check_against_twin()

    before = outputs(days.project)
    days.project.build(full_refresh=True)
    assert_same_outputs(outputs(days.project), before)
    days.check_feed()


@pytest.mark.warehouses("bigquery", "redshift", "snowflake", "spark", "trino")
def test_a_short_sequence_equals_the_solver(project, seed):
    """Short enough for warehouses on which a build takes minutes."""
    days = Days(project, twin=None, seed=f"short {seed}")
    days.build(*SOLVED)
    days.load(after_hours=24)
    days.delete_rows()
    days.project.expire("web", before=START - timedelta(hours=2))
    days.erase()
    days.build(*SOLVED)
