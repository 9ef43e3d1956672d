"""Seeded tangles equal the plain Python solver, row for row."""

from itertools import combinations

import networkx
import pytest
from harness import tangles
from harness.compare import ALIASES, SOLVED, assert_equals_solver, assert_same_rows, solution_of

STITCH = {"user_id": "user_id", "email": "email", "anonymous_id": "anonymous_id", "device_id": "device_id"}


def add_stitched_orders(project, rows):
    # More rows of the same islands, so some of their aliases are known and some are not.
    project.create_table("orders", tangles.TABLES["web"], rows.batch(size=15)["web"])
    project.write(
        "models/stitched.sql",
        # Spark 3 would make a Hive table, which cannot hold the orders' timestamp_ntz.
        "{{ config(materialized='table', file_format='parquet') }}"
        "{{ identity_resolution.stitch(source('raw', 'orders'), "
        f"identifiers={STITCH}, timestamp='seen_at') }}}}",
    )


def assert_stitch_equals_solver(project):
    expected = solution_of(project).stitch(project.data["orders"], STITCH, "seen_at")
    assert_same_rows(
        project.warehouse.query(f"select * from {project.source('stitched')}"), expected, "stitch"
    )


@pytest.fixture(scope="module")
def tangled(new_project, seed):
    project = new_project()
    rows = tangles.Tangles(seed)
    rows.create_tables(project, size=40)
    project.vars = tangles.settings() | {"identity_timezone": "Asia/Kolkata"}
    project.set_overrides(rows.overrides(solution_of(project), each=8))
    add_stitched_orders(project, rows)
    project.build(*SOLVED, "stitched")
    return project


def test_the_tangles_reach_every_rule(tangled):
    solution = solution_of(tangled)
    outcomes = {"used", "redundant", "different_accounts", "crowded", "too_common", "unlinked"}
    assert {link["outcome"] for link in solution.links} == outcomes | {
        "no_evidence",
        "echo",
        "different_people",
    }
    evidence = {None, "like_mailboxes", "one_name", "hand_over", "only_two"}
    assert {link["evidence"] for link in solution.links} == evidence
    assert any(row["alias"].startswith('"') for row in solution.aliases)
    assert {row["reason"] for row in solution.rejected} == {
        "placeholder",
        "blocked",
        "malformed",
        "too_common",
        "echo",
    }
    resolutions = {"direct", "stitched", "time_window", "anonymous", "ambiguous", "none"}
    assert {event["resolution"] for event in solution.events} == resolutions


def test_the_outputs_equal_the_solver(tangled):
    assert_equals_solver(tangled)


def test_stitch_equals_the_solver(tangled):
    assert_stitch_equals_solver(tangled)


OTHER_TYPES = [
    {"name": "device_id", "kind": "device", "normalize": "lower", "bridges": "always"},
    {"name": "phone", "kind": "person", "bridges": "never"},
    {"name": "handle", "kind": "account"},
    {"name": "app_id", "kind": "account"},
]
HASHED_TYPES = [
    {"name": "handle", "kind": "person", "normalize": "lower", "store": "sha256"},
    {"name": "app_id", "kind": "account"},
    *({"name": name, "store": "sha256"} for name in ("email", "phone", "device_id")),
]
OTHER_SETTINGS = [
    ("evidence", 1, {"identity_shared_policy": "last_person", "identity_lookback_minutes": 1}),
    (
        "evidence",
        3,
        {"identity_id_policy": "oldest", "identity_crowded_above": 4, "identity_max_contacts_per_alias": 2},
    ),
    ("evidence", 2, {"identity_identifiers": OTHER_TYPES, **dict.fromkeys(tangles.LIMITS, 0)}),
    ("always", 1, {"identity_crowded_above": 1}),
    ("always", 3, {"identity_shared_policy": "nobody", **dict.fromkeys(tangles.LIMITS, 0)}),
    ("never", 1, {"identity_id_policy": "oldest"}),
    ("never", 3, {}),
    ("evidence", 2, {"identity_identifiers": HASHED_TYPES}),
]


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize(("bridging", "account_types", "settings"), OTHER_SETTINGS)
def test_other_settings_equal_the_solver(project, seed, bridging, account_types, settings):
    rows = tangles.Tangles(f"{bridging} {account_types} {seed}")
    rows.create_tables(project, size=25)
    project.vars = tangles.settings(account_types) | settings | {"identity_bridging": bridging}
    add_stitched_orders(project, rows)
    project.build(*SOLVED, "stitched")
    assert_equals_solver(project)
    assert_stitch_equals_solver(project)


@pytest.mark.warehouses("duckdb")
def test_no_account_type_and_no_limits_give_connected_components(project, seed):
    pick = tangles.Tangles(seed).random.randrange
    # Near the density at which a giant component forms, so there are long paths and all sizes.
    rows = [
        (f"c{pick(2500)}", f"d{pick(2500)}", f"d{pick(2500)}" if pick(3) == 0 else None) for _ in range(2000)
    ]
    project.create_table("pairs", dict.fromkeys(("contact", "cookie", "old_cookie"), "text"), rows)
    identifiers = {"contact_id": "contact", "anonymous_id": ["cookie", "old_cookie"]}
    project.vars = dict.fromkeys(tangles.LIMITS, 0) | {"identity_bridging": "always"}
    project.vars["identity_sources"] = [
        {"name": "pairs", "source": ["raw", "pairs"], "identifiers": identifiers}
    ]
    project.build(ALIASES)

    graph = networkx.Graph(pair for row in rows for pair in combinations(filter(None, row), 2))
    people = networkx.utils.groups({row["alias"]: row["merged_id"] for row in project.rows(ALIASES)})
    assert set(map(frozenset, people.values())) == set(map(frozenset, networkx.connected_components(graph)))
