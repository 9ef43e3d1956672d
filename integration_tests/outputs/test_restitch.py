"""The incremental model of docs/people.md, built as printed."""

from datetime import datetime

import pytest
from harness.recipes import blocks
from reference import alias_id

# The others cannot show whether a row was written again.
pytestmark = pytest.mark.warehouses("duckdb", "postgres")

LOGINS = {"user_id": "text", "anonymous_id": "text", "seen": "timestamp"}
ORDERS = {"order_id": "integer", "cookie": "text", "ordered_at": "timestamp", "loaded_at": "timestamp"}


def at(hour):
    return datetime(2024, 1, 1, hour)


def test_a_users_incremental_model_picks_up_changed_history_and_rewrites_nothing_else(project):
    project.write("models/orders_stitched.sql", blocks("people.md", "Your own incremental models")["sql"])
    project.write("models/orders.sql", "select * from {{ source('raw', 'raw_orders') }}")
    project.create_table(
        "logins", LOGINS, [("ann", "laptop", at(1)), ("cy", "own", at(1)), ("di", "gone", at(1))]
    )
    cookies = ["later", "laptop", "own", "gone", None]
    project.create_table(
        "raw_orders", ORDERS, [(n, cookie, at(12), at(12)) for n, cookie in enumerate(cookies)]
    )
    identifiers = {"user_id": "user_id", "anonymous_id": "anonymous_id"}
    project.vars = {
        "identity_sources": [
            {"name": "logins", "source": ["raw", "logins"], "identifiers": identifiers, "timestamp": "seen"}
        ],
    }
    project.set_overrides([])

    def build():
        project.build("orders_stitched")
        table = project.source("orders_stitched")
        return project.warehouse.query(
            f"select *, {project.warehouse.row_version} as version from {table} order by order_id"
        )

    before = build()
    assert [order["account_id"] for order in before] == [None, "ann", "cy", "di", None]

    project.append("logins", [("eve", "later", at(20)), ("bob", "laptop", at(11))])
    erased = [alias_id("user_id", "di"), alias_id("anonymous_id", "gone")]
    project.set_overrides([{"action": "erase", "alias_id": id} for id in erased])
    project.append("raw_orders", [(5, "own", at(13), at(13))])
    after = build()
    assert [(order["account_id"], order["resolution"]) for order in after] == [
        ("eve", "stitched"),
        ("bob", "time_window"),
        ("cy", "stitched"),
        (None, "none"),
        (None, "none"),
        ("cy", "stitched"),
    ]
    assert after[3]["merged_id"] is None
    # DuckDB renumbers the rows of a table that has lost many.
    if project.warehouse.name == "postgres":
        assert (after[2], after[4]) == (before[2], before[4])
