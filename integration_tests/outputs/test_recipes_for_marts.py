"""The recipes for sessions, attribution and the Semantic Layer, as printed and in one build."""

import pytest
from harness.recipes import blocks
from harness.visits import at
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb")


VISITS = [
    (at("09:00"), "phone", None, None, "spring_ad"),
    (at("09:30"), "laptop", None, None, "newsletter"),
    (at("09:35"), "laptop", "kim", "kim@x.test", None),
    (at("09:35"), "laptop", "kim", "kim@x.test", None),
    (at("10:05:01"), "phone", "kim", None, "retargeting"),
    (None, "phone", None, None, "no time"),
    (at("09:10"), "tablet", None, None, "podcast"),
    (at("09:10"), None, None, None, "nobody's"),
    # Two accounts share an email and a computer, so a row with only one of those is ambiguous.
    (at("12:00"), "family", "ann", "home@x.test", "ann's"),
    (at("14:00"), "family", "bob", "home@x.test", None),
    (at("13:00"), None, None, "home@x.test", "either's"),
]
ORDERS = [
    ("first", at("09:40"), "KIM@x.test"),
    ("second", at("11:00"), "kim@x.test"),
    ("before any visit", at("08:00"), "kim@x.test"),
    ("stranger", at("11:00"), "new@x.test"),
    ("shared", at("15:00"), "home@x.test"),
]
TIME_SPINE = {
    "name": "days",
    "time_spine": {"standard_granularity_column": "date_day"},
    "columns": [{"name": "date_day", "granularity": "day"}],
}


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    texts = dict.fromkeys(["cookie", "user_id", "email", "campaign"], "text")
    project.create_table("raw_visits", {"visited_at": "timestamp"} | texts, VISITS)
    project.create_table(
        "raw_orders", {"order_id": "text", "ordered_at": "timestamp", "email": "text"}, ORDERS
    )
    for name in ("visits", "orders"):
        project.write(f"models/{name}.sql", f"select * from {{{{ source('raw', 'raw_{name}') }}}}")
    project.vars = blocks("tutorial.md", "2. Say which columns identify a person")["vars"]
    project.vars["identity_shared_policy"] = "nobody"
    project.write("models/sessions.sql", blocks("recipes.md", "Sessions across devices")["sql"])
    project.write("models/touches.sql", blocks("recipes.md", "First and last touch")["sql"])
    project.write("models/semantic.yml", blocks("recipes.md", "A semantic model")["yaml"])
    project.write("models/days.sql", "select date '2024-01-01' as date_day")
    project.write("models/days.yml", {"models": [TIME_SPINE]})
    project.build("sessions", "touches")
    return project


def test_a_session_crosses_devices_and_ends_after_30_idle_minutes(built):
    rows = built.warehouse.query(f"select * from {built.source('sessions')} order by started_at")
    assert [(row["merged_id"], row["started_at"], row["device_count"]) for row in rows] == [
        (alias_id("user_id", "kim"), at("09:00"), 2),
        (alias_id("anonymous_id", "tablet"), at("09:10"), 1),
        (alias_id("user_id", "kim"), at("10:05:01"), 1),
        (alias_id("user_id", "ann"), at("12:00"), 1),
        (alias_id("user_id", "bob"), at("14:00"), 1),
    ]
    assert len({row["session_key"] for row in rows} - {None}) == len(rows)


def test_each_order_has_its_buyers_first_and_last_campaign_before_it(built):
    rows = built.warehouse.query(f"select * from {built.source('touches')}")
    assert sorted(tuple(row.values()) for row in rows) == [
        ("before any visit", None, None),
        ("first", "spring_ad", "newsletter"),
        ("second", "spring_ad", "retargeting"),
        ("shared", None, None),
        ("stranger", None, None),
    ]


def test_the_semantic_model_is_valid_and_its_measure_counts_people(built):
    """dbt runs MetricFlow's validations as it parses."""
    manifest = built.dbt("parse", "--warn-error").result
    assert [metric.name for metric in manifest.metrics.values()] == ["active_people"]
    (model,) = manifest.semantic_models.values()
    table = model.node_relation.relation_name
    columns = [it.expr or it.name for it in (*model.entities, *model.dimensions)]
    assert built.warehouse.query(f"select {', '.join(columns)} from {table}")
    (measure,) = model.measures
    assert measure.agg.value == "count_distinct"
    assert built.warehouse.query(f"select count(distinct {measure.expr}) as n from {table}") == [{"n": 4}]
