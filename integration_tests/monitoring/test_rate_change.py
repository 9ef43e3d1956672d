"""The generic test `rate_change`, on a user's own model."""

from datetime import date, timedelta

import pytest

pytestmark = pytest.mark.slow

AS_OF = date(2024, 3, 4)
# The rate of paid orders in each of the last three weeks, and what the test should do.
WEEKS = {
    "steady": ((50, 50, 53), "pass"),
    "warning": ((50, 50, 57), "warn"),
    "error": ((50, 50, 39), "fail"),
    "over": ((20, 50, 50), "pass"),
}


def rate_change(name, where, **arguments):
    arguments = {"date_column": "ordered_on", "hits": "paid", "total": "orders"} | arguments
    config = {"where": f"shop = '{where}'"}
    return {"identity_resolution.rate_change": {"name": name, "arguments": arguments, "config": config}}


def test_rate_change_works_on_any_model_and_needs_no_identity_sources(project):
    project.create_table(
        "orders",
        {"shop": "text", "ordered_on": "date", "orders": "integer", "paid": "integer"},
        [
            # Today's week is not complete, so its rate of zero does not count.
            (shop, AS_OF + timedelta(days=day - 21), 1000, 10 * (*rates, 0)[day // 7])
            for shop, (rates, _) in WEEKS.items()
            for day in range(22)
        ],
    )
    tests = [rate_change(shop, shop) for shop in WEEKS] + [
        rate_change("tolerant", "error", warn_points=10.5, error_points=20),
        rate_change("clustered", "error", rows_per_visitor=100),
        rate_change("by_row", "error", hits="case when paid > 400 then 1 end", total=1),
    ]
    project.write("models/orders_by_day.sql", "select * from {{ source('raw', 'orders') }}")
    project.write("models/orders.yml", {"models": [{"name": "orders_by_day", "data_tests": tests}]})
    project.vars = {"identity_as_of": "2024/3/4", "identity_min_sample": 7}
    assert project.dbt("build", check=False).statuses == {
        "orders_by_day": "success",
        **{shop: status for shop, (_, status) in WEEKS.items()},
        "tolerant": "warn",
        "clustered": "pass",
        "by_row": "fail",
    }
