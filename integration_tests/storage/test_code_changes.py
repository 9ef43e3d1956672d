"""The stored days follow a change of the code that made them."""

import pytest
from harness.compare import ALIASES, EVENTS
from harness.project import copy_package
from harness.ten_days import add_ten_days

pytestmark = [pytest.mark.warehouses("duckdb", "postgres"), pytest.mark.slow]

STAGING = """
    select {{ account() }} as user_id, email, anonymous_id, event_id, session_id, url, seen_at, loaded_at
    from {{ source('raw', 'visits') }}
    where url <> '{{ var("hidden_url", "none") }}' and url <> '{{ env_var("HIDDEN_URL", "none") }}'
"""
MACROS = """
    {% macro account() %}{{ cased('user_id') }}{% endmacro %}
    {% macro cased(it) %}CASE({{ it }}){% endmacro %}
"""


@pytest.fixture(scope="module")
def built(new_project):
    """The tests go on from one another's runs."""
    project = new_project()
    add_ten_days(project)
    project.write("models/staged.sql", STAGING)
    project.write("macros/account.sql", MACROS.replace("CASE", "lower"))
    project.build(EVENTS)
    return project


def stored_urls(project):
    project.build("int_identity__facts")
    return {row["column_url"] for row in project.rows("int_identity__facts")}


def test_stored_days_follow_a_macro_that_a_staging_model_calls_by_way_of_another(built):
    built.write("macros/account.sql", MACROS.replace("CASE", "upper"))
    built.build(EVENTS)
    assert {row["account_id"] for row in built.rows(EVENTS)} == {"ANN", "BOB", "CY", "DI", "EVE"}


def test_stored_days_follow_a_var_of_any_scope_or_an_environment_variable(built, monkeypatch):
    built.vars["hidden_url"] = "/2"
    assert "/2" not in stored_urls(built)
    built.vars[built.name] = {"hidden_url": "/3"}
    assert {"/2", "/3"} & stored_urls(built) == {"/2"}
    monkeypatch.setenv("HIDDEN_URL", "/4")
    assert "/4" not in stored_urls(built)


def test_stored_days_follow_a_macro_of_the_package_in_the_same_release(built, tmp_path):
    built.build(ALIASES)
    copy_package(tmp_path)
    macro = tmp_path / "macros/values/placeholders.sql"
    macro.write_text(
        macro.read_text().replace(
            "    value_compared in (", "    value_compared = 'ann 1' or value_compared in (", 1
        )
    )
    built.install(tmp_path)
    built.build(ALIASES)
    assert {"ann 1", "ann 5"} & {row["alias"] for row in built.rows(ALIASES)} == {"ann 5"}
