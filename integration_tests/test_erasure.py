"""An erased person is in no table that the package builds, and nobody else's answer moves."""

from types import SimpleNamespace

import pytest
from harness.answers import Answers
from harness.compare import SOLVED, assert_equals_solver, assert_same_rows, columns_holding
from harness.visits import add_visits, at, visit
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

ERASED = {
    "user_id": "forget-me",
    "email": "forget.me@x.test",
    "phone": "15550109999",
    "anonymous_id": "forgotten-cookie",
    "contact_id": "forgotten-blocked-contact",
}
IDS = [alias_id(*alias) for alias in ERASED.items()]
NAME = "Forgotten Name"
TRACES = [*ERASED.values(), NAME, "010-9999", *IDS]

FIRST_BATCH = [
    visit("08:00", e="Forget.Me@x.test", d="forgotten-cookie", event="gone 1"),
    visit("08:30", d="forgotten-cookie", event="gone 2"),
    visit("10:00", u=" forget-me", d="laptop", event="gone 3"),
    visit("10:05", d="laptop", event="gone 4"),
    visit("14:00", u="housemate", d="laptop", event="kept 1"),
    visit("15:00", d="laptop", event="kept 2"),
    visit("16:00", u="housemate", d="own phone", event="kept 3"),
    visit("17:00", u="stranger", e="stranger@x.test", event="kept 4"),
    visit("18:00", u="stranger", c="forgotten-blocked-contact", event="kept 5"),
]
# This merges two ids, so that the history of id changes knows of the person too.
SECOND_BATCH = [
    visit(day=2, u="forget-me", e="forget.me@x.test", phone="+1 555 010-9999", event="gone 5"),
]


@pytest.fixture(scope="module")
def runs(new_project):
    project = new_project()

    def build(**options):
        project.build(**options)
        assert_equals_solver(project)
        return SimpleNamespace(answers=Answers(project), traces=columns_holding(project, TRACES))

    add_visits(project, [row | {"loaded_at": at(day=2)} for row in FIRST_BATCH], loaded_at="loaded_at")
    project.vars["identity_sources"][0]["identifiers"]["phone"] = "phone"
    crm = {"email": "text", "contact_id": "text", "full_name": "text"}
    project.create_table("crm", crm, [(ERASED["email"], ERASED["contact_id"], NAME)])
    identifiers = {"email": "email", "contact_id": "contact_id"}
    project.vars["identity_sources"].append(
        {"name": "crm", "source": ["raw", "crm"], "identifiers": identifiers, "traits": {"name": "full_name"}}
    )
    project.vars |= {"identity_blocked_values": [ERASED["contact_id"]], "identity_as_of": "2024-01-03"}
    project.set_overrides([])
    project.build()
    project.append("visits", [row | {"loaded_at": at(day=3)} for row in SECOND_BATCH])
    project.append("visits", [visit(day=2, event="settles the others", loaded_at=at(day=4))])
    runs = {"before": build()}
    project.set_overrides([{"action": "erase", "alias_id": erased} for erased in IDS])
    return runs | {"next run": build(), "full refresh": build(full_refresh=True)}


@pytest.fixture(params=["next run", "full refresh"])
def after(request, runs):
    return runs[request.param]


def test_the_search_finds_the_person_before_the_erasure(runs):
    assert runs["before"].traces >= {
        "identity__user_aliases.alias",
        "identity__mapping.merged_id",
        "identity__events_stitched.account_id",
        "identity__rejected_aliases.alias",
        "identity__persons.name",
        "identity__id_changes.old_merged_id",
    }


def test_no_column_of_any_table_holds_the_aliases_or_their_ids(after):
    assert after.traces == set()


def test_the_events_stay_with_no_identity(after):
    assert len(after.answers.events) == len(FIRST_BATCH + SECOND_BATCH) + 1
    assert {after.answers.owner(f"gone {n}") for n in range(1, 6)} == {(None, "none")}


def test_the_time_on_a_shared_device_goes_to_nobody(after):
    assert [(opens, person) for opens, _, person in after.answers.windows("laptop")] == [
        (at("13:30"), "housemate")
    ]


def test_other_people_keep_their_ids_and_events(runs, after):
    def kept(answers):
        columns = (
            "event_id",
            "merged_id",
            "account_id",
            "resolution",
            "device_alias_id",
            "has_rejected_value",
        )
        return [{name: answers.event(f"kept {n}")[name] for name in columns} for n in range(1, 6)]

    before = runs["before"].answers
    assert_same_rows(kept(after.answers), kept(before), "events")
    for value in ("housemate", "own phone", "stranger", "stranger@x.test"):
        assert after.answers.alias(value) == before.alias(value)


@pytest.mark.warehouses("duckdb")
def test_a_shared_alias_does_not_keep_an_erased_person_together(project):
    """The switchboard is the person's strongest alias, but it is not theirs to be erased."""
    callers = [visit(u=caller, c="switchboard") for caller in ("one", "other")]
    add_visits(project, [*callers, visit(d="erased cookie"), visit(device_id="weaker device")])
    link = {
        "action": "link",
        "alias_type": "contact_id",
        "alias": "switchboard",
        "other_alias_type": "anonymous_id",
    }
    project.set_overrides(
        [
            link | {"other_alias": "erased cookie"},
            link | {"other_alias_type": "device_id", "other_alias": "weaker device"},
            {"action": "erase", "alias_id": alias_id("anonymous_id", "erased cookie")},
        ]
    )
    project.build(*SOLVED)
    assert_equals_solver(project)
    answers = Answers(project)
    assert answers.alias("switchboard")["is_shared"]
    assert answers.aliases_of("switchboard") == {"switchboard"}
    assert answers.aliases_of("weaker device") == {"weaker device"}
