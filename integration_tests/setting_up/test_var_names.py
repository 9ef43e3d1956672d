"""A setting that dbt would quietly ignore, for its name or its place, stops the parse."""

import pytest
from harness.visits import add_visits

pytestmark = pytest.mark.warehouses("duckdb")

SOURCES = [{"name": "shop", "source": ["raw", "visits"], "identifiers": {"email": "email"}}]
GOOD = {"identity_sources": SOURCES}
# The vars, and what the message must hold.
MISTAKES = {
    "the sources": ({"identity_source": SOURCES}, "identity_source. Rename it to identity_sources"),
    "a wrong letter": (GOOD | {"identity_overrudes": "repairs"}, "Rename it to identity_overrides"),
    "a swap": (GOOD | {"identity_crowded_abvoe": 0}, "Rename it to identity_crowded_above"),
    "the prefix": ({"identity_resolution_sources": SOURCES}, "Rename it to identity_sources"),
    "under the package": ({"identity_resolution": GOOD}, "Put identity_sources directly under vars:"),
    "with no prefix": (GOOD | {"identity_resolution": {"timezone": "UTC"}}, "Put identity_timezone directly"),
    "under the project": ({"consumer": GOOD}, "under consumer:"),
}


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project()
    add_visits(project, [])
    return project


@pytest.mark.parametrize("case", MISTAKES)
def test_a_misspelt_or_misplaced_var_is_named_with_its_fix(shop, case):
    shop.vars, message = MISTAKES[case]
    run = shop.dbt("parse", check=False)
    assert not run.success and message in run.output, run.output


def test_a_users_own_vars_pass_and_a_later_slip_on_the_command_line_does_not(shop):
    own = {"identity_provider": "okta", "identity_column": "id", "identity_key": 1, "timezone": "UTC"}
    shop.vars = GOOD | own | {"consumer": own | {"sources": []}}
    assert shop.dbt("parse").success

    run = shop.dbt("parse", "--vars", "{identity_time_zone: Asia/Tokyo}", check=False)
    assert not run.success and "Rename it to identity_timezone" in run.output
