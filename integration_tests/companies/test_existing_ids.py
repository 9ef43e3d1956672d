"""The recipe in docs/existing-ids.md, and a second run after a change to the old table and an erasure."""

from types import SimpleNamespace

import pytest
from harness.compare import ALIASES, assert_equals_solver, columns_holding
from harness.documented import assert_columns_are_documented
from harness.old_ids import EXISTING, PERSONS, add_old_ids, assert_old_ids_went_to_their_heirs
from reference import alias_id

on_duckdb = pytest.mark.warehouses("duckdb")
NEW = alias_id("user_id", "new")


def persons(project):
    return {row["canonical_alias"]: row for row in project.rows(PERSONS)}


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    add_old_ids(project)
    project.vars["identity_companies"] = True
    project.set_overrides([])
    project.build("statuses", PERSONS, ALIASES)
    return project


@pytest.fixture(scope="module")
def changed(built):
    before = persons(built)
    built.append("people", [("8", "cy", None, None), (NEW, "ann", "ann@x.test", "ann-laptop")])
    built.set_overrides([{"action": "erase", "alias_id": alias_id("user_id", "zelda")}])
    built.build(PERSONS)
    return SimpleNamespace(project=built, before=before, after=persons(built))


def test_each_old_id_goes_to_one_person_at_most(built):
    assert_old_ids_went_to_their_heirs(built)


def test_old_ids_are_counted_by_status_and_a_split_counts_its_people(built):
    statuses = built.warehouse.execute(f"select * from {built.source('statuses')}")[1]
    assert dict(statuses) == {"kept": 4, "merged": 2, "split": 2, "not_found": 3}
    splits = [row for row in built.rows(EXISTING) if row["status"] == "split"]
    counts = {row["existing_id"]: (row["person_count"], row["identified_count"]) for row in splits}
    assert counts == {"2": (2, 2), "3": (2, 1)}


def test_old_ids_link_nothing_and_identify_nobody(built):
    assert_equals_solver(built, [ALIASES])
    assert not persons(built)["visitor"]["is_identified"]


def test_work_domains_are_companies_where_no_source_has_company_ids(built):
    employed = {name: row["company_id"] for name, row in persons(built).items() if row["company_id"]}
    assert employed == dict.fromkeys(["ann", "bob", "dee", "zelda"], alias_id("domain", "x.test"))


def test_the_columns_of_an_old_id_are_documented(built):
    assert_columns_are_documented(built, EXISTING)


@on_duckdb
def test_an_old_id_that_is_a_merged_id_stays_with_that_person(changed):
    assert [changed.after[it]["person_id"] for it in ("new", "ann")] == [NEW, "1"]


@on_duckdb
def test_only_a_new_person_id_moves_updated_at(changed):
    common = changed.before.keys() & changed.after.keys()
    moved = {it for it in common if changed.before[it]["updated_at"] != changed.after[it]["updated_at"]}
    assert moved == {"cy"}


@on_duckdb
def test_an_erased_persons_old_id_is_gone(changed):
    assert not columns_holding(changed.project, ["zelda"])
