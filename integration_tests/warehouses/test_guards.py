"""What the package says where it cannot promise an exact answer."""

import re

import pytest
from harness.visits import add_visits, visit


@pytest.mark.warehouses("duckdb")
def test_an_untested_adapter_is_told_which_macros_to_write(project):
    project.write(
        "macros/check.sql",
        "{% macro check(untested=none) %}"
        "{{ identity_resolution._check_adapter('athena', untested) }}{% endmacro %}",
    )
    output = project.dbt("run-operation", "check", check=False).output
    required, optional = output.split("Write these too")
    assert "the athena adapter is untested" in required
    assert "athena___hash" in required and "athena___walk" in optional and "athena___hash" not in optional
    project.dbt("run-operation", "check", "--args", "{untested: athena}")


@pytest.mark.warehouses("postgres")
def test_a_server_that_is_too_old_is_told_the_version_that_it_needs(project):
    add_visits(project, [visit(d="d1")])
    project.write(
        "macros/as_version_11.sql",
        "{% macro run_query(sql) %}"
        "{{ return(dbt.run_query('select 110005' if sql == 'show server_version_num' else sql)) }}"
        "{% endmacro %}",
    )
    output = project.build("int_identity__erasures", check=False).output
    assert "the server is PostgreSQL 11, and the package needs 12 or later" in output


@pytest.mark.warehouses("spark")
def test_a_default_collation_is_refused(project):
    if project.warehouse.query("select version() as version")[0]["version"] < "4":
        pytest.skip("collations came with Spark 4")
    add_visits(project, [visit(d="aB"), visit(d="Ab")])
    project.warehouse.execute(f"create schema {project.identity_schema} default collation utf8_lcase")
    run = project.build("int_identity__erasures", check=False)
    assert not run.success and "identifiers must compare byte by byte" in run.output


@pytest.mark.warehouses("spark")
def test_plain_files_at_a_fixed_path_are_refused(project):
    add_visits(project, [visit(d="d1")])
    project.config = {"models": {"+location_root": str(project.path / "tables"), "+file_format": "parquet"}}
    run = project.build("int_identity__erasures", check=False)
    assert not run.success and "+file_format: delta or +location_root: null" in run.output


@pytest.mark.warehouses("spark")
def test_the_merge_for_delta_fails_on_parquet_only_for_want_of_merge(project):
    """Spark resolves a statement's names and types before it finds that the table cannot do it."""
    for table in ("stored", "changes"):
        project.create_table(table, {"set_key": "integer", "alias": "text"})
    stored, changes = project.source("stored"), project.source("changes")
    arguments = f"'{stored}', '{changes}', 'set_key > 0', ['set_key']"
    project.write(
        "macros/merged.sql",
        f"{{% macro merged() %}}{{% do identity_resolution._merge_rows({arguments}) %}}{{% endmacro %}}",
    )
    run = project.dbt("run-operation", "merged", check=False)
    assert "MERGE INTO TABLE" in run.output and "support" in run.output


@pytest.mark.warehouses("bigquery")
def test_the_sandbox_is_told_at_once_that_it_needs_billing(project, monkeypatch):
    from google.api_core.exceptions import Forbidden
    from google.cloud.bigquery import Client

    def query_without_dml(client, query, **options):
        if re.search(r"\b(delete from|insert into|merge into) ", query):
            raise Forbidden("", errors=[{"message": "Billing has not been enabled for this project."}])
        return send(client, query, **options)

    send = Client.query
    monkeypatch.setattr(Client, "query", query_without_dml)
    add_visits(project, [visit(d="d1")])
    run = project.build("int_identity__members", check=False)
    assert "Billing has not been enabled" in run.output and run.statuses["int_identity__members"] == "skipped"
