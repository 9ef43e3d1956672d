"""identity__persons with its traits."""

from datetime import date

import pytest

from outputs.rows import day

VISITS = {
    "user_id": "text",
    "email": "text",
    "anonymous_id": "text",
    "seen": "timestamp",
    "loaded": "timestamp",
    "plan": "text",
    "score": "integer",
    "flag": "boolean",
}
CONTACTS = {"email": "text", "Plan Name": "text", "born": "date", "score": "integer", "flag": "integer"}


def visit(number, user_id=None, **cells):
    return {"user_id": user_id, "seen": day(number), "loaded": day(number), **cells}


def persons_of(project):
    return {row["canonical_alias"]: row for row in project.rows("identity__persons")}


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    project.create_table(
        "visits",
        VISITS,
        [
            visit(1, "ann", email="ann@x.test", anonymous_id="ann-phone", plan="free", score=9, flag=True),
            visit(2, anonymous_id="ann-phone", plan="team"),
            visit(3, "ann", plan="team"),
            visit(4, "ann", anonymous_id="laptop", plan="pro", score=10),
            visit(5, "ann", plan=" \t"),
            visit(6, anonymous_id="laptop", plan="by window"),
            visit(7, "bob", anonymous_id="laptop"),
            visit(1, "tie", plan="b"),
            visit(1, "tie", plan="B"),
            visit(1, anonymous_id="visitor", plan="trial"),
            visit(9, "null", plan="nobody's"),
        ],
    )
    project.create_table(
        "contacts",
        CONTACTS,
        [
            ("ANN@x.test", "crm", date(1990, 5, 1), 1, 0),
            ("cy@x.test", "crm", None, 2, 7),
            ("dee@x.test", None, date(1980, 2, 3), None, None),
        ],
    )
    plans = ("plan", "first_plan", "usual_plan", "crm_plan")
    project.vars = {
        "identity_sources": [
            {
                "name": "contacts",
                "source": ["raw", "contacts"],
                "identifiers": {"email": "email"},
                "traits": dict.fromkeys(plans, "plan name")
                | {"Born": "born", "score": "score", "flag": "flag"},
            },
            {
                "name": "visits",
                "source": ["raw", "visits"],
                "identifiers": {name: name for name in ("user_id", "email", "anonymous_id")},
                "timestamp": "seen",
                "loaded_at": "loaded",
                "events": True,
                "traits": dict.fromkeys(plans, "plan") | {"score": "score", "flag": "flag", "order": "score"},
            },
        ],
        "identity_trait_policies": {
            "first_plan": "earliest",
            "usual_plan": "most_frequent",
            "crm_plan": "source_order",
        },
    }
    project.build("identity__persons")
    return project, persons_of(project)


@pytest.fixture
def persons(built):
    return built[1]


def test_there_is_one_row_for_each_person(persons):
    assert {name: row["account_id"] for name, row in persons.items()} == {
        "ann": "ann",
        "bob": "bob",
        "tie": "tie",
        "cy@x.test": None,
        "dee@x.test": None,
        "visitor": None,
    }
    counts = ("alias_count", "device_count", "shared_alias_count", "is_identified")
    assert [persons["ann"][key] for key in counts] == [4, 2, 1, True]
    assert [persons["visitor"][key] for key in counts] == [1, 1, 0, False]


def test_somebody_elses_time_on_a_shared_device_is_not_a_persons_last_seen(persons):
    assert (persons["ann"]["first_seen_at"], persons["ann"]["last_seen_at"]) == (day(1), day(5))


def test_a_person_has_the_traits_of_events_and_of_records_or_of_either_alone(persons):
    found = [(persons[name]["plan"], persons[name]["born"]) for name in ("ann", "visitor", "dee@x.test")]
    assert found == [("pro", date(1990, 5, 1)), ("trial", None), (None, date(1980, 2, 3))]


def test_each_policy_picks_its_value_and_passes_over_blanks_and_windows(persons):
    picks = [persons["ann"][trait] for trait in ("plan", "first_plan", "usual_plan", "crm_plan")]
    assert picks == ["pro", "free", "team", "crm"]
    assert [persons[name]["plan"] for name in ("bob", "visitor", "cy@x.test")] == [None, "trial", "crm"]


def test_a_tie_goes_to_the_lowest_bytes(persons):
    assert {persons["tie"][trait] for trait in ("plan", "first_plan", "usual_plan", "crm_plan")} == {"B"}


def test_traits_keep_their_type_unless_the_sources_disagree(persons):
    assert [persons["ann"][trait] for trait in ("born", "score", "order")] == [date(1990, 5, 1), 10, 10]
    assert (persons["ann"]["flag"], persons["cy@x.test"]["flag"]) == ("true", "7")


def test_an_incremental_run_counts_each_row_once_and_follows_a_merge(built):
    project, _ = built
    project.append("visits", [visit(10, "bob", plan="old"), visit(11, "bob", plan="old")])
    project.append("visits", [visit(12, "bob", plan="new"), visit(12, "tie", anonymous_id="visitor")])
    project.build("identity__persons")
    project.append("visits", [visit(13, "bob"), visit(13, "tie", plan="trial"), visit(14, "tie", plan="x")])
    project.build("identity__persons")

    persons = persons_of(project)
    assert (persons["bob"]["plan"], persons["bob"]["usual_plan"]) == ("new", "old")
    assert (persons["tie"]["plan"], persons["tie"]["usual_plan"]) == ("x", "trial")
    assert len([row for row in project.rows("int_identity__details") if row["source_name"] == "visits"]) == 18
