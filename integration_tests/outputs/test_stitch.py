"""The `stitch` macro in a user's own models. test_solver.py compares its answers with the solver's."""

import pytest
from harness.visits import add_visits, at, visit
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

COLUMNS = {"order": "integer", "Buyer Email": "text", "cookie": "text", "ordered_at": "timestamp"}
ORDERS = [
    (1, " Ann@X.test", None, None),
    (1, " Ann@X.test", None, None),
    (2, None, "laptop", at("15:00")),
    (3, "new@x.test", None, at("15:00")),
    (4, "null", None, at("15:00")),
]
IDENTIFIERS = {"email": "Buyer Email", "anonymous_id": "cookie"}
ORDERS_TABLE = "source('raw', 'orders')"
MODELS = {
    "timed": f"{ORDERS_TABLE}, {IDENTIFIERS}, timestamp='ordered_at'",
    "untimed": f"{ORDERS_TABLE}, {IDENTIFIERS}",
    "prefixed": f"ref('timed'), {IDENTIFIERS}, prefix='again_'",
    "clashing": f"ref('timed'), {IDENTIFIERS}",
    "misspelt": f"{ORDERS_TABLE}, {{'email': 'buyer'}}",
}


@pytest.fixture(scope="module")
def project_and_run(new_project):
    project = new_project()
    add_visits(
        project, [visit("10:00", u="ann", e="ann@x.test", d="laptop"), visit("14:00", u="bob", d="laptop")]
    )
    project.create_table("orders", COLUMNS, ORDERS)
    for name, arguments in MODELS.items():
        project.write(f"models/{name}.sql", f"{{{{ identity_resolution.stitch({arguments}) }}}}")
    return project, project.build(*MODELS, check=False)


@pytest.fixture
def rows(project_and_run):
    project, _ = project_and_run
    return lambda model: project.warehouse.query(f"select * from {project.source(model)} order by 1")


def test_every_row_and_column_is_kept_and_five_are_added(rows):
    added = ["merged_id", "account_id", "is_identified", "is_shared_device", "resolution"]
    assert list(rows("timed")[0]) == [*COLUMNS, *added]
    assert [tuple(row[name] for name in COLUMNS) for row in rows("timed")] == ORDERS


def test_each_row_gets_its_person(rows):
    assert [(row["merged_id"], row["account_id"], row["resolution"]) for row in rows("timed")[1:]] == [
        (alias_id("user_id", "ann"), "ann", "direct"),
        (alias_id("user_id", "bob"), "bob", "time_window"),
        (alias_id("email", "new@x.test"), None, "direct"),
        (None, None, "none"),
    ]


def test_with_no_timestamp_a_shared_device_names_nobody(rows):
    row = rows("untimed")[2]
    assert (row["resolution"], row["is_identified"], row["is_shared_device"]) == ("ambiguous", False, True)


def test_a_prefix_avoids_the_columns_that_the_table_has(rows):
    row = rows("prefixed")[2]
    assert (row["resolution"], row["again_resolution"]) == ("time_window", "ambiguous")


@pytest.mark.parametrize(("model", "fix"), [("clashing", "Pass prefix="), ("misspelt", "Buyer Email")])
def test_a_bad_call_fails_with_the_fix(project_and_run, model, fix):
    _, run = project_and_run
    (result,) = (result for result in run.result if result.node.name == model)
    assert run.statuses[model] == "error"
    assert fix in result.message
