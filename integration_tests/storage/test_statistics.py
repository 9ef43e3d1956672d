"""PostgreSQL's planner knows how large the stored tables have become."""

import pytest
from harness.compare import EVENTS
from harness.visits import add_visits, at


@pytest.mark.warehouses("postgres")
@pytest.mark.slow
def test_a_day_that_grows_is_planned_on_fresh_statistics(project):
    """On stale ones, the last run takes minutes. The limit stops a statement, and is no measure of speed."""

    def load(first, count, day):
        project.warehouse.execute(f"""
            insert into {project.source("visits")} (anonymous_id, user_id, event_id, seen_at, loaded_at)
            select 'd' || n / 3, case when n % 10 = 0 then 'u' || n / 30 end, n, {day}, {day}
            from generate_series({first}, {first + count - 1}) as n
        """)
        project.dbt("run", "--select", f"+{EVENTS}")

    add_visits(project, [], loaded_at="loaded_at")
    project.config = {"models": {"+pre-hook": "set local statement_timeout = '60s'"}}
    project.dbt("seed")
    load(0, 150_000, f"timestamp '{at()}' + n % 50 * interval '1 day'")
    for first in (150_000, 210_000):
        load(first, 60_000, f"timestamp '{at(day=60)}'")
    assert project.warehouse.execute(f"select count(*) from {project.output(EVENTS)}")[1] == [(270_000,)]
    estimate = (
        f"select reltuples from pg_class where oid = '{project.output('int_identity__facts')}'::regclass"
    )
    assert project.warehouse.execute(estimate)[1][0][0] > 240_000
