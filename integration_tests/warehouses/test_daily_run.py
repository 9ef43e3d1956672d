"""A first build and a daily one, with the dbt tests and the operations, as a user runs them."""

import json
import re
from collections import Counter
from types import SimpleNamespace

import pytest
from harness.compare import EVENTS, assert_equals_solver, scratch_tables
from harness.visits import add_visits, at, visit

pytestmark = pytest.mark.warehouses("bigquery", "snowflake", "spark")
on_bigquery = pytest.mark.warehouses("bigquery")


def loaded(day, clock, **aliases):
    return visit(clock, day, **aliases, loaded_at=at(clock, day), url="/")


HISTORY = [
    loaded(1, "10:00", d="late"),
    loaded(2, "10:00", d="laptop", u="ann", e="ann@x.test"),
    loaded(2, "14:00", d="laptop", u="bob"),
    loaded(3, "10:00", d="phone", e="ann@x.test"),
    loaded(4, "10:00", d="phone"),
]
# The sign-in claims day 1, and day 4 is within the overlap. Days 2 and 3 must be left alone.
NEXT_DAY = [loaded(5, "10:00", d="late", u="cy")]


@pytest.fixture(scope="module")
def runs(new_project):
    project = new_project()
    add_visits(project, HISTORY, loaded_at="loaded_at", columns=["url"])
    project.vars["identity_as_of"] = "2024-01-05"
    first = project.dbt("build")
    project.append("visits", NEXT_DAY)
    return SimpleNamespace(project=project, first=first, daily=project.dbt("build"))


def test_the_daily_run_equals_the_solver(runs):
    assert_equals_solver(runs.project)
    assert [row["change_type"] for row in runs.project.rows("identity__id_changes")] == ["merged"]
    assert not scratch_tables(runs.project)


@pytest.mark.parametrize("run", ["first", "daily"])
def test_three_models_read_a_source(runs, run):
    """With -rP, prints the counts that docs/warehouses.md gives."""
    statements = getattr(runs, run).statements
    source, events = (
        [sql for sql in statements if re.search(rf"(from|join) \S*\.`?{table}`?\s", sql, re.IGNORECASE)]
        for table in ("visits", EVENTS)
    )
    print(
        f"{len(statements)} statements; {len(source)} read the source and {len(events)} the stitched events"
    )
    assert len([sql for sql in source if '"node_id": "model.' in sql]) == 3


def test_the_operations_run(runs):
    def operate(name, **arguments):
        return runs.project.dbt("run-operation", name, "--args", json.dumps(arguments)).output

    assert "bob" in operate("identity_explain", alias="anonymous_id:laptop")
    assert "ann@x.test" in operate("identity_explain", alias="user_id:ann", other="anonymous_id:phone")
    assert operate("identity_erase", alias="user_id:cy").count("erase,") == 2
    assert "stitch_rate_pct" in operate("_report_data", days=9, explain="user_id:ann")


@on_bigquery
def test_a_daily_run_reads_only_recent_partitions_of_a_source(runs):
    source = re.escape(runs.project.source("visits"))
    statements = [sql for sql in runs.daily.statements if '"node_id": "model.' in sql]
    filters = [found for sql in statements for found in re.findall(rf"from {source}\s+(where .*\s+.*)", sql)]
    assert filters and all(re.search("`loaded_at` >= '2024-01-0[23]'", found) for found in filters)


@on_bigquery
def test_a_daily_run_rewrites_only_the_days_that_changed(runs):
    (change,) = [sql for sql in runs.daily.statements if f"delete from {runs.project.output(EVENTS)}" in sql]
    assert "event_date in ('2024-01-01', '2024-01-04')" in change


@on_bigquery
def test_events_are_partitioned_and_clustered(runs):
    table = runs.project.warehouse.describe(runs.project.identity_schema, EVENTS)
    assert table.time_partitioning.field == "event_date"
    (creation,) = [sql for sql in runs.first.statements if f"table {runs.project.output(EVENTS)}" in sql]
    assert "cluster by merged_id, device_alias_id" in creation


@on_bigquery
def test_scratch_tables_expire_and_no_table_nears_the_limit_on_changes(runs):
    creations = [
        re.search(r"create (?:or replace )?table (\S+)\s+(.*)", sql) for sql in runs.daily.statements
    ]
    scratch = [match[2] for match in creations if match and "__scratch_" in match[1]]
    assert scratch and all("expiration_timestamp" in options for options in scratch)
    changes = re.findall(
        r"(?:table|if exists|insert into|delete from) (`\S+`)", "\n".join(runs.daily.statements)
    )
    assert max(Counter(changes).values()) < 5


@on_bigquery
def test_no_step_sorts_a_whole_table_on_one_node(runs):
    graph = [sql for sql in runs.first.statements if re.search(r"int_identity__(edges|walks|sets)\"", sql)]
    assert graph and not [sql for sql in graph if re.search(r"over\s*\(\s*(order|\))", sql)]
