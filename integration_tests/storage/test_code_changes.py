"""The stored days follow a change of the code that made them, and a trial shows what it was asked for."""

import pytest
from harness.compare import ALIASES, EVENTS
from harness.project import copy_package
from harness.ten_days import add_ten_days
from harness.visits import add_visits, at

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


def values_of(project, column):
    project.build("int_identity__facts" if column == "column_url" else EVENTS)
    return {row[column] for row in project.rows("int_identity__facts" if column == "column_url" else EVENTS)}


def test_a_macro_that_a_staging_model_calls_by_way_of_another(built):
    built.write("macros/account.sql", MACROS.replace("CASE", "upper"))
    assert values_of(built, "account_id") == {"ANN", "BOB", "CY", "DI", "EVE"}


def test_a_var_of_any_scope_or_an_environment_variable(built, monkeypatch):
    built.vars["hidden_url"] = "/2"
    assert "/2" not in values_of(built, "column_url")
    built.vars[built.name] = {"hidden_url": "/3"}
    assert {"/2", "/3"} & values_of(built, "column_url") == {"/2"}
    monkeypatch.setenv("HIDDEN_URL", "/4")
    assert "/4" not in values_of(built, "column_url")


def test_a_macro_of_the_package_in_the_same_release(built, tmp_path):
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


@pytest.mark.slow
def test_a_second_sample_replaces_the_first_and_a_real_build_replaces_both(project):
    def sample(first_day):
        project.dbt(
            "build",
            "--select",
            f"+{EVENTS}",
            "--exclude-resource-type=test",
            "--sample",
            f"{{start: '2024-01-{first_day:02}', end: '2024-01-12'}}",
        )
        return project.rows(EVENTS)

    add_ten_days(project)
    visits = project.vars["identity_sources"][0]
    visits["expires_after_days"] = 30
    project.config = {"models": {"consumer": {"staged": {"+event_time": "seen_at"}}}}
    assert len(sample(9)) == 20
    visits["columns"] = ["url", {"page": "url"}]
    assert [row["page"] for row in sample(6)].count("/6") == 10
    project.build(EVENTS)
    assert len(project.rows(EVENTS)) == 100


@pytest.mark.warehouses("postgres")
@pytest.mark.slow
def test_a_day_that_grows_is_planned_on_fresh_statistics(project):
    """On stale ones, the last run takes minutes. The limit stops a statement, and is no measure of speed."""

    def load(first, count, day):
        project.warehouse.execute(f"""
            insert into {project.source("visits")} (anonymous_id, user_id, event_id, seen_at, loaded_at)
            select 'd' || n / 3, case when n % 10 = 0 then 'u' || n / 30 end, n, {day}, {day}
            from generate_series({first}, {first + count - 1}) as n
        """)
        project.dbt("run", "--select", f"+{EVENTS}")

    add_visits(project, [], loaded_at="loaded_at")
    project.config = {"models": {"+pre-hook": "set local statement_timeout = '60s'"}}
    project.dbt("seed")
    load(0, 150_000, f"timestamp '{at()}' + n % 50 * interval '1 day'")
    for first in (150_000, 210_000):
        load(first, 60_000, f"timestamp '{at(day=60)}'")
    assert project.warehouse.execute(f"select count(*) from {project.output(EVENTS)}")[1] == [(270_000,)]
    estimate = (
        f"select reltuples from pg_class where oid = '{project.output('int_identity__facts')}'::regclass"
    )
    assert project.warehouse.execute(estimate)[1][0][0] > 240_000
