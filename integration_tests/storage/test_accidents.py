"""A half-loaded source, a sample or a restored backup does no lasting harm to a schema that is in use."""

import pytest
from harness.compare import ALIASES, assert_equals_solver
from harness.ten_days import CONTACTS, CRM, add_ten_days, contents, day_of_visits
from harness.visits import at, visit

pytestmark = pytest.mark.warehouses("duckdb", "postgres")
HISTORY = "int_identity__id_history"


@pytest.fixture(scope="module")
def running(new_project):
    project = new_project()
    add_ten_days(project)
    project.build()
    return project


@pytest.mark.parametrize("left", [0, 15])
def test_an_empty_or_half_loaded_table_stops_the_run_before_anything_is_written(running, left):
    stored = ("int_identity__facts", "int_identity__day_values", ALIASES, HISTORY)
    before = contents(running, *stored)
    running.create_table("crm", CRM, CONTACTS[:left])
    run = running.dbt("run", "--select", "staged", "int_identity__load_days+", check=False)
    assert f"the source 'crm' has {left} rows, and had 30" in run.output
    assert """--vars '{identity_accept_loss: ["crm"]}'""" in run.output
    assert contents(running, *stored) == before
    running.create_table("crm", CRM, CONTACTS)
    running.build()


@pytest.mark.slow
def test_an_accepted_loss_is_recorded_and_one_operation_takes_it_out_again(running):
    def history():
        return sorted(
            str(list(row.values())[:9]) for row in running.rows(HISTORY) if row["entry_type"] != "run"
        )

    before = history()
    running.create_table("crm", CRM)
    running.dbt("run", "--vars", "{identity_accept_loss: [crm]}")
    changes = running.rows("identity__id_changes")
    assert [row["change_type"] for row in changes] == ["retired"] * 25

    time = str(changes[0]["changed_at"])
    assert f"{time}  25 id changes" in running.dbt("run-operation", "identity_undo").output
    running.dbt("run-operation", "identity_undo", "--args", f"{{since: '{time}'}}")
    assert history() == before
    running.create_table("crm", CRM, CONTACTS)
    running.build()
    assert history() == before


def test_a_sample_records_nothing(running):
    running.config = {"models": {"consumer": {"staged": {"+event_time": "seen_at"}}}}
    before = contents(running)
    run = running.dbt("run", "--sample", "{start: '2024-01-09', end: '2024-01-10'}")
    assert "this schema holds a real build" in run.output
    assert contents(running) == before


def test_a_table_that_was_restored_from_a_backup_catches_up(running):
    tables = [
        "int_identity__facts",
        "int_identity__day_values",
        "int_identity__counted_days",
        "int_identity__answers",
        HISTORY,
    ]
    with running.rolled_back(*tables):
        running.append("visits", [*day_of_visits(11), visit(u="fay", e="lead1@x.test", loaded_at=at(day=11))])
        running.build()
    running.append("visits", day_of_visits(13))
    running.build()
    assert_equals_solver(running)
    assert [row["change_type"] for row in running.rows("identity__id_changes")] == ["merged"]
