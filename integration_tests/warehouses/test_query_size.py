"""BigQuery, Spark and Trino work out a CTE again at each use, and refuse a query that comes to too much."""

import re

import pytest
from harness.compare import EVENTS
from harness.days import Days
from harness.visits import add_visits, visit

pytestmark = pytest.mark.warehouses("duckdb")

MOST_SCANS = 90
MOST_SELECTS_IN_AN_ALARM = 60
FACTS = "int_identity__facts"
ALARMS = ("int_identity__rate_moves", "int_identity__faults", "identity__findings")


@pytest.fixture(scope="module")
def sizes_of(warehouse):
    """Gives a query's table scans and selects, counting those of a CTE at each use."""
    from sqlglot import exp, parse_one

    def count(node, kind, ctes):
        if isinstance(node, exp.Table) and not node.db and node.name in ctes:
            return ctes[node.name]
        for cte in node.ctes if isinstance(node, exp.Query) else []:
            ctes = ctes | {cte.alias: count(cte.this, kind, ctes)}
        parts = [part for part in node.iter_expressions() if not isinstance(part, exp.With)]
        return isinstance(node, kind) + sum(count(part, kind, ctes) for part in parts)

    def sizes(sql):
        query = parse_one(sql, dialect=warehouse.name)
        return count(query, exp.Table, {}), count(query, exp.Select, {})

    return sizes


def test_a_cte_counts_at_each_use(sizes_of):
    query = (
        "with a as (select 1 from t), b as (select * from a, a as again) select * from b, (select * from b)"
    )
    assert sizes_of(query) == (4, 8)


def sizes_by_table(run, sizes_of):
    sizes = {}
    for sql in run.statements:
        if match := re.search(r'(?s)create (?:temporary|or replace) table\s+\S*?(\w+)"\s+as\s(.*)', sql):
            sizes[match[1]] = max(sizes.get(match[1], (0, 0)), sizes_of(match[2]))
    return sizes


def test_no_query_of_the_optional_features_is_large(project, sizes_of):
    fields = ("first_name", "last_name", "birth_date", "street", "postcode", "city", "member")
    rows = [visit(u="u", e="e@x.test", d="d", phone="+1 202 555 0141")]
    add_visits(
        project, rows, match=dict.fromkeys(fields, "url"), company={"team": "url"}, tenant="session_id"
    )
    project.vars |= {"identity_review": True, "identity_accuracy": True}
    sizes = sizes_by_table(project.build(), sizes_of)
    assert {"int_identity__chain_sides", "int_identity__evidence"} <= sizes.keys()
    assert not {table: scans for table, (scans, _) in sizes.items() if scans > MOST_SCANS}


def test_no_query_of_a_daily_run_with_erasures_and_hashes_is_large(project, sizes_of):
    days = Days(project, twin=None, seed="sizes", expires=True)
    project.build()
    days.load()
    days.erase()
    sizes = sizes_by_table(project.build(), sizes_of)
    assert {
        "int_identity__day_values__scratch_days",
        "int_identity__id_history",
    } <= sizes.keys()
    assert not {table: scans for table, (scans, _) in sizes.items() if scans > MOST_SCANS}
    assert max(sizes[model][1] for model in ALARMS) <= MOST_SELECTS_IN_AN_ALARM


@pytest.mark.warehouses("bigquery")
def test_no_query_of_fifty_event_sources_is_too_long(project):
    """With times as text, as expressions and as they should be. The limit is 1,024,000 characters."""
    add_visits(
        project,
        [visit(u="u", e="e@x.test", d="d", url="2024-01-01 12:00")],
        columns=["url"],
        expires_after_days=90,
    )
    (visits,) = project.vars["identity_sources"]
    times = ["url", "datetime_add(seen_at, interval 1 hour)", "seen_at"]
    project.vars["identity_sources"] = [
        visits | {"name": f"site {n}", "timestamp": times[n % 2], "loaded_at": times[n % 3]}
        for n in range(50)
    ]
    project.vars["identity_sources"][0]["traits"] = {"page": "url"}
    compiled = {it.node.name: len(it.node.compiled_code or "") for it in project.dbt("compile").result}
    assert EVENTS in compiled and max(compiled.values()) < 512_000

    project.build(FACTS)
    project.append("visits", [visit(day=9, d="later", url="2024-01-09 12:00")])
    assert max(map(len, project.build(FACTS).statements)) < 1_024_000
