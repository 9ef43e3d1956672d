"""After any run, the outputs equal the solver's and a full refresh's."""

from operator import add

import pytest
from harness import Project
from harness.compare import assert_same_outputs, outputs
from harness.days import Days


@pytest.fixture
def days(project, warehouse, tmp_path, seed):
    with Project(warehouse, tmp_path / "twin") as twin:
        yield Days(project, twin, seed)


@pytest.mark.warehouses("duckdb", "postgres")
def test_every_run_equals_a_full_refresh_and_the_solver(days):
    schedule = [
        [days.delete_rows],
        [days.change_overrides, days.build, days.change_links_only],
        [days.change_settings],
        [days.change_sources],
    ]
    mishaps = [[days.kill_a_run], [days.run_some_models], [days.run_some_models], []]
    days.random.shuffle(schedule)
    days.random.shuffle(mishaps)
    days.project.build()
    for steps in [*map(add, schedule, mishaps), []]:
        # pytest shows this on a failure.
        print("a day with", [step.__name__ for step in steps])
        days.load()
        for step in steps:
            step()
        days.build_and_check()

    before = outputs(days.project)
    days.project.build()
    assert_same_outputs(outputs(days.project), before)


def test_a_short_sequence_equals_the_solver(project, seed):
    """Short enough for warehouses on which a build takes minutes."""
    days = Days(project, twin=None, seed=f"short {seed}")
    days.build()
    days.load(after_hours=24)
    days.delete_rows()
    days.build()
    days.load(after_hours=2)
    days.build()
