"""Companies, existing ids and the events' key, in one build."""

import pytest
from harness.compare import ALIASES, EVENTS
from harness.firms import COMPANY_ALIASES, add_firms, assert_companies_equal_solver
from harness.old_ids import PERSONS, add_old_ids, assert_old_ids_went_to_their_heirs
from reference import solve_companies

pytestmark = pytest.mark.warehouses("bigquery", "redshift", "snowflake", "spark", "trino")
STITCHED = """{{ config(materialized='table') }}
{{ identity_resolution.stitch(source('raw', 'visits'), company=var('identity_sources')[0].company) }}"""


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    add_firms(project, "warehouses", islands=12)
    project.append("visits", project.data["visits"][:3])
    add_old_ids(project)
    project.set_overrides([{"action": "block", "alias": "in-no-source.test"}])
    project.write("models/stitched.sql", STITCHED)
    project.build(COMPANY_ALIASES, "identity__companies", PERSONS, ALIASES, EVENTS, "stitched", "statuses")
    return project


def test_companies_equal_the_solver(built):
    assert_companies_equal_solver(built)


def test_stitch_gives_the_same_companies(built):
    stitched = built.warehouse.query(f"select id, company_id from {built.source('stitched')}")
    solved = solve_companies(built.vars, built.data).events
    assert sorted((row["id"], row["company_id"]) for row in stitched) == sorted(
        (row["event_id"], row["company_id"]) for row in solved
    )


def test_each_old_id_goes_to_one_person_at_most(built):
    assert_old_ids_went_to_their_heirs(built)


def test_each_event_has_a_key_of_its_own(built):
    assert len({row["event_key"] for row in built.rows(EVENTS)} - {None}) == len(built.data["visits"])
