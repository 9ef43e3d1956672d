"""Empty input, dry runs, and runs that fail or die."""

import pytest
from harness.compare import (
    EVENTS,
    SOLVED,
    assert_equals_solver,
    assert_same_outputs,
    assert_same_rows,
    outputs,
    scratch_tables,
)
from harness.visits import add_visits, at, visit

pytestmark = pytest.mark.warehouses("duckdb", "postgres")


def load_a_day(project):
    """Each day joins yesterday's anonymous cookie to an account, so every output changes."""
    day = len(project.data["visits"])
    rows = [
        visit(day=day, u=f"u{day}", d=f"d{day}"),
        visit(day=day, u="null", d=f"d{day + 2}"),
    ]
    project.append("visits", [row | {"loaded_at": at(day=day)} for row in rows])


@pytest.mark.warehouses("duckdb")
def test_empty_sources_build_and_pass_their_tests(project):
    add_visits(project, [], loaded_at="loaded_at")
    project.dbt("build")
    assert [project.rows(model) for model in SOLVED] == [[]] * len(SOLVED)
    load_a_day(project)
    project.build(*SOLVED)
    assert_equals_solver(project)


def test_a_dry_run_makes_empty_tables_and_empties_none(project):
    add_visits(project, [], loaded_at="loaded_at")
    load_a_day(project)
    project.dbt("build", "--empty")
    assert project.rows(EVENTS) == []
    project.build(*SOLVED)
    assert_equals_solver(project)

    before = outputs(project)
    load_a_day(project)
    project.dbt("run", "--empty")
    assert_same_outputs(outputs(project), before)
    project.build(*SOLVED)
    assert_equals_solver(project)


@pytest.fixture(scope="module")
def running(new_project):
    """Every test but the last leaves this project healed."""
    project = new_project()
    add_visits(project, [], loaded_at="loaded_at")
    # A view that fails on a url that is not a number.
    project.write(
        "models/fragile.sql",
        "select * from {{ source('raw', 'visits') }} where cast(coalesce(url, '0') as integer) = 0",
    )
    (source,) = project.vars["identity_sources"]
    source["model"] = "fragile"
    del source["source"]
    load_a_day(project)
    project.build(*SOLVED)
    return project


def assert_heals(project):
    project.build(*SOLVED)
    assert not scratch_tables(project)
    assert_equals_solver(project)


def test_a_failed_run_leaves_the_last_good_tables(running):
    before = outputs(running)
    load_a_day(running)
    running.warehouse.execute(f"insert into {running.source('visits')} (url) values ('not a number')")
    run = running.dbt("run", "--select", "int_identity__load_days+", "--full-refresh", check=False)
    assert run.statuses["int_identity__load_days"] == "error"
    assert_same_outputs(outputs(running), before)
    running.warehouse.execute(f"delete from {running.source('visits')} where url is not null")
    assert_heals(running)


def test_a_run_that_is_killed_between_deleting_rows_and_adding_theirs_leaves_the_table_whole(running):
    model = "int_identity__facts"
    before = running.rows(model)
    load_a_day(running)
    assert running.kill("run", "--select", f"+{model}", statement=1, model=model, containing="insert into")
    assert_same_rows(running.rows(model), before, model)

    # Where there are no transactions, it also leaves its working tables.
    for name in ("aliases__scratch_staged", "facts__scratch_days", "walks__scratch_hooks_1"):
        running.warehouse.create_table(
            running.identity_schema, f"int_identity__{name}", {"left_behind": "text"}
        )
    assert_heals(running)


def test_a_table_in_a_later_format_is_refused(running):
    format_view = running.output("int_identity__format")
    running.warehouse.execute(
        f"create or replace view {format_view} as select 99 as stored_format, false as is_trial"
    )
    run = running.dbt("run", "--select", "+int_identity__facts", "--full-refresh", check=False)
    assert "format 99, by a later release" in run.output and run.statuses["int_identity__facts"] == "skipped"
