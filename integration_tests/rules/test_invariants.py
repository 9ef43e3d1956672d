"""Each of the package's own dbt tests fails when its invariant is broken, and only then."""

import pytest
from harness.compare import ALIASES, INVARIANT, SOLVED
from harness.visits import add_visits, at, visit

pytestmark = pytest.mark.warehouses("duckdb")

VISITS = [
    visit("10:00", u="ann", d="laptop", event="repeated"),
    visit("14:00", u="bob", d="laptop", event="repeated"),
    visit(u="merged 1", event="single"),
    visit(u="merged 2"),
    visit(e="ann@x.test"),
    visit(u="null", d="phone"),
]


def link(alias_type, alias, other_type, other):
    ends = {"alias_type": alias_type, "alias": alias, "other_alias_type": other_type, "other_alias": other}
    return {"action": "link", **ends}


STORED, WINDOWS, FACTS = "int_identity__aliases", "int_identity__windows", "int_identity__facts"
# For each fault: the table, the statement that damages it, and the test that must notice.
FAULTS = {
    "an alias twice": (
        STORED,
        "insert into {0} select * from {0} where alias = 'phone'",
        f"unique_{ALIASES}_alias_id",
    ),
    "an alias with no id": (
        STORED,
        "update {0} set alias_id = null where alias = 'phone'",
        f"not_null_{ALIASES}_alias_id",
    ),
    "an alias with no person": (
        STORED,
        "update {0} set merged_id = null where alias = 'phone'",
        f"not_null_{ALIASES}_merged_id",
    ),
    "two accounts fused": (
        STORED,
        "update {0} set merged_id = 'fused' where alias in ('ann', 'bob')",
        "identity_no_person_has_two_accounts",
    ),
    "an account added to a declared merge": (
        STORED,
        "update {0} set merged_id = 'fused' where alias in ('ann', 'merged 1', 'merged 2')",
        "identity_no_person_has_two_accounts",
    ),
    "overlapping windows": (
        WINDOWS,
        "update {0} set from_timestamp = '2024-01-01 13:29' where canonical_alias = 'bob'",
        "identity_windows_do_not_overlap",
    ),
    "an empty window": (
        WINDOWS,
        "update {0} set to_timestamp = from_timestamp where canonical_alias = 'bob'",
        "identity_windows_do_not_overlap",
    ),
    "an event lost": (
        FACTS,
        "delete from {0} where event_id = 'single'",
        INVARIANT,
    ),
    "an event doubled": (
        "int_identity__answers",
        "insert into {0} select * from {0} where account_id = 'bob'",
        INVARIANT,
    ),
}


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    rows = [row | {"loaded_at": at(day=number)} for number, row in enumerate(VISITS)]
    add_visits(project, rows, loaded_at="loaded_at")
    project.set_overrides(
        [link("user_id", "merged 1", "user_id", "merged 2"), link("user_id", "ann", "email", "ann@x.test")]
    )
    run = project.dbt("build", "--indirect-selection=buildable", "--select", *(f"+{name}" for name in SOLVED))
    passed = {name for name, status in run.statuses.items() if status == "pass"}
    assert passed >= {test for *_, test in FAULTS.values()}
    assert set(run.statuses.values()) == {"success", "pass"}
    return project


def status_of(project, test):
    return project.dbt("test", "--select", test, check=False).statuses[test]


@pytest.mark.parametrize("fault", FAULTS)
def test_damage_is_noticed(built, fault):
    model, damage, test = FAULTS[fault]
    with built.rolled_back(model):
        built.warehouse.execute(damage.format(built.output(model)))
        assert status_of(built, test) == "fail"


def test_a_link_override_that_cannot_hold_warns(project):
    add_visits(project, [*VISITS, visit(e="both@x.test"), visit(u="00123")])
    links = [link("user_id", name, "email", "both@x.test") for name in ("ann", "bob")]
    project.set_overrides([*links, link("user_id", "123", "user_id", "ann")])
    project.build("identity__links", ALIASES)
    assert status_of(project, "identity_override_links_hold") == "warn"
    # A spreadsheet took the zeros off.
    assert status_of(project, "identity_override_values_are_in_a_source") == "warn"
    assert "123" not in {row["alias"] for row in project.rows(ALIASES)}
