"""What the package says where it cannot promise an exact answer."""

import pytest
from harness.visits import add_visits, visit


@pytest.mark.warehouses("duckdb")
def test_an_untested_adapter_is_told_which_macros_to_write(project):
    project.write(
        "macros/check.sql",
        "{% macro check() %}{{ identity_resolution._check_adapter('trino') }}{% endmacro %}",
    )
    output = project.dbt("run-operation", "check", check=False).output
    required, optional = output.split("Write these too")
    assert "the trino adapter is untested" in required
    assert "trino___hash" in required and "trino___walk" in optional and "trino___hash" not in optional
    project.dbt("run-operation", "check", "--vars", "{identity_untested_adapter: trino}")


@pytest.mark.warehouses("spark")
def test_a_default_collation_is_refused(project):
    add_visits(project, [visit(d="aB"), visit(d="Ab")])
    project.warehouse.execute(f"create schema {project.identity_schema} default collation utf8_lcase")
    run = project.build("int_identity__sets", check=False)
    assert not run.success and "identifiers must compare byte by byte" in run.output


@pytest.mark.warehouses("spark")
def test_plain_files_at_a_fixed_path_are_refused(project):
    add_visits(project, [visit(d="d1")])
    project.config = {"models": {"+location_root": str(project.path / "tables"), "+file_format": "parquet"}}
    run = project.build("int_identity__set_times", check=False)
    assert not run.success and "+file_format: delta or +location_root: null" in run.output


@pytest.mark.warehouses("spark")
def test_the_merge_for_delta_fails_on_parquet_only_for_want_of_merge(project):
    """Spark resolves a statement's names and types before it finds that the table cannot do it."""
    for table in ("stored", "changes"):
        project.create_table(table, {"set_key": "integer", "alias": "text"})
    stored, changes = project.source("stored"), project.source("changes")
    condition = f"set_key in (select set_key from {changes})"
    project.write(
        "macros/merged.sql",
        "{% materialization merged, default %}{% do identity_resolution._merge_rows("
        f"this.incorporate(path={{'identifier': 'stored'}}), '{condition}', '{changes}'"
        ") %}{% endmaterialization %}",
    )
    project.write("models/merged.sql", f"{{{{ config(materialized='merged') }}}} select * from {stored}")
    run = project.build("merged", check=False)
    assert "UNSUPPORTED_FEATURE.TABLE_OPERATION" in run.output and "MERGE INTO" in run.output
