"""Any data in one tenant gives what it gives alone, among tenants that have the very same values."""

import random
from collections import defaultdict

import pytest
from harness import Project, tangles
from harness.compare import ALIASES, CONTACT_POINTS, EVENTS, SOLVED, assert_same_rows
from harness.documented import assert_columns_are_documented
from harness.match_cases import APART, FIELDS, SAME, crowd, record
from harness.project import OVERRIDE_COLUMNS
from reference import alias_id, solve
from reference.values import id_in_tenant

TENANTS = ("Ab1", "aB1", "a:b", "a")
TABLES = tangles.TABLES | {"people": dict.fromkeys(("id", "email", "firm", *FIELDS), "text")}
COMPARED = (*SOLVED, CONTACT_POINTS, "identity__persons", "identity__households", "identity__memberships")
HEALTH = "identity__daily_tenant_health"


def settings(**more):
    variables = tangles.settings()
    people = {"name": "people", "source": ["raw", "people"], "identifiers": {"customer_id": "id"}}
    people |= {"match": {field: field for field in FIELDS}, "company": {"workspace": "firm"}}
    sources = [source | more for source in (*variables["identity_sources"], people)]
    return variables | {"identity_sources": sources}


def rows_of(seed, place):
    """A tenant's tables and overrides. Each has other rarities, and the last has many wrong fields."""
    rows = tangles.Tangles(f"{seed} {place}")
    tables = rows.batch(size=25, islands=range(25))
    people = crowd(150 * (place + 1)) + [record(it) for texts in (SAME | APART).values() for it in texts[:4]]
    for n, field in enumerate(FIELDS[:3] * 110 if place == len(TENANTS) - 1 else ()):
        people.append(
            people[n]
            | {field: people[n]["birth_date"][:4] + "-12-30" if n % 3 == 2 else people[n + 1][field]}
        )
    tables["people"] = [it | {"id": f"p{n}", "firm": f"w{n % (place + 5)}"} for n, it in enumerate(people)]
    full = {name: [dict.fromkeys(TABLES[name]) | it for it in some] for name, some in tables.items()}
    solution = solve(tangles.settings(), full, [])
    names = {it["alias_id"]: (it["alias_type"], it["alias"]) for it in solution.aliases}
    return tables, rows.overrides(solution, each=4), names


@pytest.fixture(scope="module")
def given(seed):
    return {tenant: rows_of(seed, place) for place, tenant in enumerate(TENANTS)}


@pytest.fixture(scope="module")
def together(new_project, given):
    project = new_project()
    for table, columns in TABLES.items():
        rows = [it | {"shop": tenant} for tenant, (tables, *_) in given.items() for it in tables[table]]
        strays = [it | {"shop": blank} for blank in (None, " ") for it in rows[:40]]
        project.create_table(table, columns | {"shop": "text"}, rows + strays)
    overrides = [
        it
        | {"tenant": tenant}
        | ({"alias_id": id_in_tenant(tenant, *names[it["alias_id"]])} if "alias_id" in it else {})
        for tenant, (_, rows, names) in given.items()
        for it in rows
    ]
    project.vars = settings(tenant="shop")
    project.set_overrides([])
    project.create_table("override_rows", dict.fromkeys((*OVERRIDE_COLUMNS, "tenant"), "text"), overrides)
    project.build(*COMPARED, HEALTH)
    return project


def as_alone(rows, tenant, plain_ids):
    return [
        {name: plain_ids.get(value, value) if name.endswith("_id") else value for name, value in row.items()}
        for row in rows
        if row["tenant"] == tenant
    ]


def assert_same_as_alone(together, given, tenant, folder):
    tables, overrides, _ = given[tenant]
    with Project(together.warehouse, folder) as alone:
        for table, columns in TABLES.items():
            alone.create_table(table, columns, tables[table])
        alone.vars = settings()
        alone.set_overrides(overrides)
        alone.build(*COMPARED, "identity__daily_health")
        expected = alone.rows_by_table((*COMPARED, "identity__daily_health"))
        named = [
            *alone.rows(ALIASES),
            *alone.rows("identity__company_aliases"),
            *alone.rows("identity__rejected_aliases"),
        ]

    names = [(it["alias_type"], it["alias"]) for it in named]
    plain_ids = {id_in_tenant(tenant, *name): alias_id(*name) for name in names}
    assert any(link["score"] for link in expected["identity__links"])
    # These are hashes of more than an alias, or say when the run was.
    own = {"event_key", "updated_at", "household_id", "_node_key", "_other_node_key"}
    for model, rows in together.rows_by_table(COMPARED).items():
        wanted = [{name: value for name, value in it.items() if name not in own} for it in expected[model]]
        assert_same_rows(as_alone(rows, tenant, plain_ids), wanted, model)
    days = {it["event_date"]: it for it in expected["identity__daily_health"]}
    health = as_alone(together.rows(HEALTH), tenant, {})
    assert len(health) > 1
    for row in health:
        assert row == {name: days[row["event_date"]].get(name, tenant) for name in row}


def test_a_tenant_gives_what_its_data_gives_alone(together, given, seed, tmp_path):
    assert_same_as_alone(together, given, random.Random(seed).choice(TENANTS[:-1]), tmp_path)


@pytest.mark.slow
def test_a_tenant_with_many_wrong_fields_gives_what_its_data_gives_alone(together, given, tmp_path):
    assert_same_as_alone(together, given, TENANTS[-1], tmp_path)


def test_no_id_is_in_two_tenants(together):
    tenants = defaultdict(set)
    for rows in together.rows_by_table(COMPARED).values():
        for row in rows:
            for name in row.keys() & {
                "alias_id",
                "other_alias_id",
                "merged_id",
                "household_id",
                "company_id",
            }:
                tenants[row[name]].add(row["tenant"])
    assert tenants.pop(None) and {frozenset(it) for it in tenants.values()} == {
        frozenset([it]) for it in TENANTS
    }


def test_a_row_with_no_tenant_names_nobody(together):
    strays = [row for row in together.rows(EVENTS) if row["tenant"] is None]
    assert len(strays) > 100
    assert {(row["merged_id"], row["resolution"]) for row in strays} == {(None, "none")}


def test_the_columns_of_a_tenants_health_are_documented(together):
    assert_columns_are_documented(together, HEALTH)
