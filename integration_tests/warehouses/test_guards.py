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
