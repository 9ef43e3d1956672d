"""Empty input, dry runs, and runs that fail or die."""

import pytest
from harness.compare import (
    ALIASES,
    EVENTS,
    REJECTED,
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
    """Every test leaves this project healed."""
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


@pytest.mark.parametrize("flags", [[], ["--full-refresh"]], ids=["incremental", "full refresh"])
def test_a_failed_run_leaves_the_last_good_tables(running, flags):
    before = outputs(running)
    load_a_day(running)
    running.warehouse.execute(f"insert into {running.source('visits')} (url) values ('not a number')")
    run = running.dbt("run", "--select", "int_identity__sets+", *flags, check=False)
    assert run.statuses["int_identity__sets"] == "error"
    assert_same_outputs(outputs(running), before)
    running.warehouse.execute(f"delete from {running.source('visits')} where url is not null")
    assert_heals(running)


@pytest.mark.parametrize(
    ("model", "statement"),
    [
        pytest.param(REJECTED, "rename to", id="between dropping a table and renaming its successor"),
        pytest.param(EVENTS, "insert into", id="between deleting rows and adding theirs"),
    ],
)
def test_a_killed_run_leaves_the_last_good_table(running, model, statement):
    before = running.rows(model)
    load_a_day(running)
    assert running.kill("run", "--select", f"+{model}", statement=1, model=model, containing=statement)
    assert_same_rows(running.rows(model), before, model)
    assert_heals(running)


def test_the_next_run_clears_scratch_tables_that_a_dead_one_left(running):
    for name in (
        f"{ALIASES}__scratch_staged",
        f"{EVENTS}__scratch_changes",
        "int_identity__walks__scratch_hooks_1",
    ):
        running.warehouse.create_table(running.identity_schema, name, {"left_behind": "text"})
    assert_heals(running)


def test_a_table_in_a_later_format_is_refused_until_a_full_refresh(running):
    running.warehouse.execute(f"update {running.output(f'{EVENTS}__state')} set format_version = 999")
    run = running.dbt("run", "--select", EVENTS, check=False)
    assert not run.success
    assert "--full-refresh" in run.output
    running.dbt("run", "--select", EVENTS, "--full-refresh")
    assert_heals(running)
