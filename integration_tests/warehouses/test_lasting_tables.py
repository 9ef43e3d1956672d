"""No default of a warehouse, and no missing transaction, loses what is stored."""

from datetime import UTC, datetime

import pytest
from dbt.adapters.sql import SQLConnectionManager
from harness import PACKAGE_ROOT
from harness.compare import ALIASES
from harness.ten_days import add_ten_days, contents, day_of_visits
from harness.visits import add_visits, visit

on_bigquery = pytest.mark.warehouses("bigquery")
FACTS = "int_identity__facts"


def lasting_models():
    files = (PACKAGE_ROOT / "models").rglob("*.sql")
    return {
        file.stem for file in files if any(f"_config('{it}'" in file.read_text() for it in ("days", "memory"))
    }


@pytest.fixture
def no_transactions(warehouse, monkeypatch):
    """As under dbt 2, or dbt-redshift with its flag."""

    def autocommitting(*arguments, **login):
        connection = connect(*arguments, **login)
        connection.autocommit = True
        return connection

    if warehouse.name != "duckdb":
        from psycopg2 import connect

        monkeypatch.setattr("psycopg2.connect", autocommitting)
    monkeypatch.setattr(SQLConnectionManager, "add_begin_query", lambda manager: None)
    monkeypatch.setattr(SQLConnectionManager, "add_commit_query", lambda manager: None)


@pytest.mark.warehouses("duckdb", "postgres", "redshift")
def test_with_no_transaction_a_failed_insert_takes_its_delete_back(project, no_transactions):
    add_ten_days(project)
    project.build(FACTS)
    before = contents(project, FACTS)
    project.warehouse.execute(f"create unique index one_a_day on {project.output(FACTS)} (event_id)")
    project.append("visits", day_of_visits(10))
    assert project.build(FACTS, check=False).statuses[FACTS] == "error"
    assert contents(project, FACTS) == before


@pytest.mark.warehouses("duckdb", "redshift")
def test_with_no_transaction_a_table_outlives_a_swap_that_was_cut_short(project, no_transactions):
    history = "int_identity__id_history"
    add_ten_days(project)
    project.build(history)
    before = project.rows(history)
    project.warehouse.execute(f"alter table {project.output(history)} rename to {history}__scratch_staged")
    project.build(history)
    assert [row for row in before if row not in project.rows(history)] == []


@pytest.mark.warehouses("duckdb")
def test_with_no_transaction_a_first_table_that_failed_its_check_fails_it_again(project, no_transactions):
    add_visits(project, [visit(e=f"no email {n}") for n in range(20)])
    for _ in range(2):
        assert "nearly all malformed" in project.build(ALIASES, check=False).output


@pytest.mark.warehouses("duckdb")
def test_a_sample_that_dbt_does_not_announce_is_refused(project, monkeypatch):
    """dbt 2 has no `sample` among its invocation_args_dict."""
    from dbt.context import providers

    add_ten_days(project)
    project.config = {"models": {"consumer": {"staged": {"+event_time": "seen_at"}}}}
    as_dict = providers.args_to_dict
    monkeypatch.setattr(providers, "args_to_dict", lambda args: as_dict(args) | {"sample": None})
    run = project.dbt("run", "--select", f"+{FACTS}", "--sample", "3 days", check=False)
    assert "only a sample of the source 'visits'" in run.output and FACTS not in project.tables()


@on_bigquery
@pytest.mark.parametrize("kind", ["table", "partition"])
def test_a_default_expiry_is_refused_with_the_statement_that_lifts_it(project, monkeypatch, kind):
    """The emulator has no such defaults, so its description of a new table is given one."""
    from google.cloud.bigquery import Client, TimePartitioning

    def with_expiry(client, *arguments, **options):
        table = describe(client, *arguments, **options)
        table.expires = datetime(2100, 1, 1, tzinfo=UTC) if kind == "table" else None
        table.time_partitioning = TimePartitioning(
            expiration_ms=5_184_000_000 if kind == "partition" else None
        )
        return table

    describe = Client.get_table
    add_visits(project, [visit(d="d1")])
    monkeypatch.setattr(Client, "get_table", with_expiry)
    run = project.build(FACTS, check=False)
    assert "default_partition_expiration_days = null" in run.output and run.statuses[FACTS] == "skipped"


@on_bigquery
def test_an_expiry_for_all_models_is_refused(project):
    add_visits(project, [visit(d="d1")])
    project.config = {"models": {"+hours_to_expiration": 48}}
    assert "+hours_to_expiration: null" in project.build(FACTS, check=False).output


@pytest.mark.warehouses("snowflake")
def test_what_no_source_can_rebuild_is_not_transient(project):
    add_ten_days(project)
    sent = [sql.lower() for sql in project.build("identity__persons").statements]

    def is_transient(model):
        (create,) = (
            sql
            for sql in sent
            if f".{model}\n" in sql.replace(" ", "\n").split("as\n")[0] and "create or replace" in sql
        )
        return "replace transient table" in create

    assert is_transient("int_identity__members")
    assert not any(map(is_transient, lasting_models() & {name.lower() for name in project.tables()}))
