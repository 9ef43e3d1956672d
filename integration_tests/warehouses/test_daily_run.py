"""A first build and a daily one, with the dbt tests and the operations, as a user runs them."""

import re
from collections import Counter
from datetime import date
from types import SimpleNamespace

import pytest
from harness.compare import assert_equals_solver, scratch_tables
from harness.visits import add_visits, at, visit

pytestmark = pytest.mark.warehouses("bigquery", "redshift", "snowflake", "spark", "trino")
on_bigquery = pytest.mark.warehouses("bigquery")
FACTS = "int_identity__facts"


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


def test_the_operations_run(runs):
    operate = runs.project.operate
    assert "bob" in operate("identity_explain", alias="anonymous_id:laptop").output
    assert "ann@x.test" in operate("identity_explain", alias="user_id:ann", other="anonymous_id:phone").output
    assert operate("identity_erase", alias="user_id:cy").output.count("erase,") == 2
    assert "stitch_rate_pct" in operate("_report_data", days=9, explain="user_id:ann").output


@pytest.mark.warehouses("spark")
def test_a_dry_run_changes_nothing(runs):
    runs.project.dbt("run", "--empty", "--select", f"+{FACTS}")
    assert_equals_solver(runs.project)


@on_bigquery
def test_of_old_partitions_of_a_source_a_daily_run_reads_only_the_load_time(runs):
    reads = [sql for sql in runs.daily.statements if "`anonymous_id`" in sql and "`visits`" in sql]
    assert reads and all(re.search("`loaded_at` >= '2024-01-0[34]'", sql) for sql in reads)


@on_bigquery
def test_a_daily_run_rewrites_only_the_facts_of_the_overlap(runs):
    scans = [scan for _, scans in runs.project.warehouse.scans(runs.daily) for scan in scans]
    (change,) = [scan for scan in scans if scan.is_changed and scan.table.endswith(FACTS)]
    assert change.days["event_date"] == [(date(2024, 1, 4), date(2024, 1, 4))]


@on_bigquery
def test_facts_are_partitioned(runs):
    table = runs.project.warehouse.describe(runs.project.identity_schema, FACTS)
    assert table.time_partitioning.field == "event_date"


@on_bigquery
def test_scratch_tables_expire_and_no_table_nears_the_limit_on_changes(runs):
    creations = [
        re.search(r"create (?:or replace )?table (\S+)\s+(.*)", sql) for sql in runs.daily.statements
    ]
    scratch = [match[2] for match in creations if match and re.search("__scratch_(?!probe)", match[1])]
    assert scratch and all("expiration_timestamp" in options for options in scratch)
    changes = re.findall(
        r"(?:table|if exists|insert into|delete from) (`\S+`)", "\n".join(runs.daily.statements)
    )
    assert max(Counter(changes).values()) < 5


@on_bigquery
def test_no_step_sorts_a_whole_table_on_one_node(runs):
    graph = [sql for sql in runs.first.statements if re.search(r"int_identity__(edges|walks|members)\"", sql)]
    assert graph and not [sql for sql in graph if re.search(r"over\s*\(\s*(order|\))", sql)]
