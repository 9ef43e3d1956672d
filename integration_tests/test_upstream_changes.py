"""Settled rows are read again when the SQL that makes them changes."""

import pytest
from harness.visits import add_visits, at, visit


@pytest.mark.warehouses("duckdb")
def test_an_edit_two_models_upstream_reaches_settled_rows(project):
    rows = [visit(u="old", d="d1", loaded_at=at(day=1)), visit(day=9, u="new", loaded_at=at(day=9))]
    add_visits(project, rows, loaded_at="loaded_at", model="staged")
    del project.vars["identity_sources"][0]["source"]
    project.write("models/staged.sql", "select * from {{ ref('base') }}")

    def accounts(condition):
        project.write("models/base.sql", "select * from {{ source('raw', 'visits') }} where " + condition)
        project.build("identity__events_stitched")
        return {row["account_id"] for row in project.rows("identity__events_stitched")}

    assert accounts("true") == {"old", "new"}
    assert accounts("user_id <> 'old'") == {"new"}
