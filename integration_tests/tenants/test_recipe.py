"""The manual's recipe word for word, and then stitching, explaining, erasing and keeping old ids."""

from copy import deepcopy

import pytest
from harness.compare import ALIASES, EVENTS
from harness.recipes import blocks
from harness.visits import at, days_since
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "bigquery", "redshift", "snowflake", "spark", "trino")
COLUMNS = dict.fromkeys(("shop_id", "user_id", "email", "cookie"), "text") | {"seen_at": "timestamp"}
KIM = "kim@example.test"
# Each link of `north` has its twin in `North`, with the same values and times.
VISITS = [
    *((shop, "1", KIM, "c1", at()) for shop in ("north", "North")),
    *((shop, None, None, "c1", at(day=2)) for shop in ("north", "North", "south", None)),
    ("south", "1", "lee@example.test", "c2", at()),
]
RECIPE = blocks("tenants.md", "Turn them on")
RECIPE_ARGUMENTS = {"alias": f"email:{KIM}", "tenant": "north"}


def start(project):
    project.create_table("visits", COLUMNS, VISITS)
    project.write("models/stg_visits.sql", "select * from {{ source('raw', 'visits') }}")
    project.write("models/orders.sql", "select shop_id, email from {{ source('raw', 'visits') }}")
    project.vars = deepcopy(RECIPE["vars"])
    return project.vars["identity_sources"][0]


def owners(project):
    return {it["tenant"]: it["account_id"] for it in project.rows(EVENTS) if it["event_timestamp"].day == 2}


def test_the_recipe_keeps_tenants_apart_in_events_people_old_ids_and_stitch(project):
    start(project)
    project.write(
        "models/stitched.sql", "{{ config(materialized='table', file_format='parquet') }}" + RECIPE["sql"]
    )
    old = {"model": "stg_visits", "id": "user_id", "identifiers": {"email": "email"}, "tenant": "shop_id"}
    project.vars |= {"identity_existing_ids": old, "identity_as_of": "2024-01-03"}
    project.dbt("build")
    assert owners(project) == {"north": "1", "North": "1", "south": None, None: None}
    people = {it["tenant"]: it for it in project.rows("identity__persons") if it["is_identified"]}
    assert len({it["merged_id"] for it in people.values()}) == 3
    assert [it["person_id"] for it in people.values()] == ["1"] * 3
    stitched = project.warehouse.query(f"select * from {project.source('stitched')} where email is not null")
    assert {it["shop_id"]: it["merged_id"] for it in stitched} == {
        k: v["merged_id"] for k, v in people.items()
    }
    assert people["north"]["merged_id"] in project.operate("identity_explain", **RECIPE_ARGUMENTS).output


@pytest.mark.warehouses("duckdb")
def test_erasures_and_opt_outs_hold_in_one_tenant_or_in_all_if_they_came_first(project):
    source = start(project)
    del source["tenant"]
    source["consent"] = {"email": {"opted_out": "shop_id = 'North'"}}
    project.set_overrides([{"action": "erase", "alias_id": alias_id("email", "lee@example.test")}])
    project.build(ALIASES, "identity__contact_points")

    source |= {"tenant": "shop_id", "consent": {"email": {"opted_in": "true"}}}
    project.set_overrides([])
    project.build()
    points = {it["tenant"]: it["consent"] for it in project.rows("identity__contact_points")}
    assert points == {"north": "opted_out", "North": "opted_out"}

    assert "Give its tenant" in project.operate("identity_erase", alias=KIM, check=False).output
    assert "north" in project.operate("identity_export", **RECIPE_ARGUMENTS).unlogged
    printed = project.operate("identity_erase", **RECIPE_ARGUMENTS).unlogged.split()
    project.set_overrides([{"action": "erase", "alias_id": it.split(",")[-1]} for it in printed])
    project.build(EVENTS, ALIASES)
    assert owners(project) == {"north": None, "North": "1", "south": None, None: None}
    assert [it["tenant"] for it in project.rows(ALIASES) if "@" in it["alias"]] == ["North"]

    del source["tenant"]
    assert "is stored with tenants" in project.build(EVENTS, check=False).output


@pytest.mark.warehouses("duckdb")
def test_a_mistake_names_its_fix(project):
    source = start(project)
    project.vars["identity_sources"].append(
        {"name": "other", "model": "orders", "identifiers": {"email": "email"}}
    )
    assert "all need one" in project.dbt("parse", check=False).output

    del project.vars["identity_sources"][1], source["tenant"]
    source["namespace"] = "Shop_Id"
    assert "write tenant: shop_id" in project.build("int_identity__load_days", check=False).output

    source |= {"namespace": None, "expires_after_days": days_since(at())}
    project.build("int_identity__facts")
    source["tenant"] = "shop_id"
    assert "has kept rows with no tenant" in project.build("int_identity__facts", check=False).output

    project.write(
        "models/stitched.sql", "{{ identity_resolution.stitch(ref('orders'), {'email': 'email'}) }}"
    )
    assert "name the column here too" in project.dbt("parse", check=False).output
