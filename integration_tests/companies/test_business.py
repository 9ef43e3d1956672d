"""The recipe in docs/companies.md, on a business whose truth is known."""

import pytest
from harness.compare import ALIASES, EVENTS
from harness.documented import assert_columns_are_documented
from harness.firms import COMPANY_ALIASES, MEMBERSHIPS
from harness.recipes import blocks, declare
from reference import alias_id

from companies.business import BOOKKEEPER, SOURCES, TABLES, Business

pytestmark = pytest.mark.warehouses("duckdb")
TRUTH = Business()


def company(workspace):
    return alias_id("group_id", workspace)


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    for table, columns in TABLES.items():
        project.create_table(table, columns, TRUTH.tables[table])
    recipe = blocks("companies.md", "Give each charge its company")
    declare(project, SOURCES)
    project.vars = recipe["vars"]
    project.write("models/charges.sql", recipe["sql"])
    project.dbt("build")
    return project


def test_each_workspace_is_one_company_and_there_is_no_other(built):
    companies = {row["company_id"] for row in built.rows("identity__companies")}
    assert companies == {company(row["id"]) for row in TRUTH.tables["workspaces"]}


def test_every_membership_is_found_and_none_is_made_up(built):
    person = {row["alias"]: row["merged_id"] for row in built.rows(ALIASES) if row["alias_type"] == "email"}
    assert len(set(person.values())) == len(person)
    found = sorted((row["merged_id"], row["company_id"]) for row in built.rows(MEMBERSHIPS))
    assert found == sorted((person[email], company(workspace)) for email, workspace in TRUTH.memberships)
    assert [merged_id for merged_id, _ in found].count(person[BOOKKEEPER]) == 12


def test_every_charge_and_event_reaches_its_company(built):
    charges = built.warehouse.query(f"select id, company_id from {built.source('charges')}")
    found = [(row["id"], row["company_id"]) for row in charges]
    found += [(row["event_id"], row["company_id"]) for row in built.rows(EVENTS)]
    assert sorted(found) == sorted((id, company(workspace)) for id, workspace in TRUTH.workspace_of.items())


@pytest.mark.parametrize("model", ["identity__companies", COMPANY_ALIASES, MEMBERSHIPS])
def test_the_columns_of_each_company_output_are_documented(built, model):
    assert_columns_are_documented(built, model)
