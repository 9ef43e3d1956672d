"""After any run, the outputs equal the solver's and, where no source expires, a fresh schema's."""

import pytest
from harness import Project
from harness.compare import SOLVED
from harness.days import Days


def live_through(days, schedule, after_each_day=lambda: None):
    """Checks each day's run against the solver, and at the end the history of ids."""
    days.random.shuffle(schedule)
    days.build_and_check()
    for steps in schedule:
        # pytest shows this on a failure.
        print("a day with", [step.__name__ for step in steps])
        days.load()
        for step in steps:
            step()
        days.build_and_check()
        after_each_day()
    days.check_history()


@pytest.mark.warehouses("duckdb", "postgres")
def test_the_outputs_mirror_the_sources(project, warehouse, tmp_path, seed):
    with Project(warehouse, tmp_path / "twin") as twin:
        days = Days(project, twin, seed)
        if warehouse.name == "postgres":
            project.vars |= {"identity_events_table": True, "identity_id_policy": "oldest"}
        change = days.random.choice([days.change_overrides, days.change_settings, days.change_sources])
        schedule = [
            [days.delete_rows, days.upsert_rows, days.run_some_models],
            [days.re_sync, days.kill_a_run],
            [days.erase, days.delete_rows],
            [change, days.correct_rows_in_place] if days.random.random() < 0.5 else [change],
        ]
        live_through(days, schedule, after_each_day=days.check_against_a_fresh_schema)


@pytest.mark.warehouses("duckdb", "postgres")
@pytest.mark.slow
def test_old_rows_stay_as_they_are_and_young_ones_mirror_their_source(project, seed):
    days = Days(project, None, f"expiring {seed}", expires=True)
    schedule = [
        [days.expire_by_event_time, days.kill_a_run],
        [days.expire_by_load_time, days.erase, days.run_some_models],
        [days.delete_rows, days.re_sync],
        [days.change_settings, days.delete_rows],
    ]
    live_through(days, schedule)


@pytest.mark.warehouses("bigquery", "redshift", "snowflake", "spark", "trino")
def test_a_short_sequence_equals_the_solver(project, seed):
    """Short enough for warehouses on which a build takes minutes."""
    days = Days(project, twin=None, seed=f"short {seed}", expires=True)
    days.build(*SOLVED, "int_identity__id_history")
    days.load(after_hours=24)
    days.delete_rows()
    days.expire_by_event_time()
    days.erase()
    days.build(*SOLVED, "int_identity__id_history")
