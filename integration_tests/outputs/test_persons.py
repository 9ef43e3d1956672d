"""identity__links against the solver, and identity__persons with its traits."""

import random
from collections import Counter
from datetime import date

import pytest
from harness.compare import assert_same_rows
from reference import solve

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


def tangle(seed):
    chance = random.Random(seed)

    def pick(pattern, count, share):
        return pattern.format(chance.randrange(count)) if chance.random() < share else None

    rows = [
        {
            "user_id": pick("u{}", 60, 0.3),
            "old_user_id": pick("u{}", 60, 0.04),
            "email": pick("e{}@x.test", 120, 0.6),
            "phone": pick("555000{}", 120, 0.4),
            "anonymous_id": pick("d{}", 150, 0.7),
            "seen": chance.choice([None, *map(day, range(20))]),
        }
        for _ in range(300)
    ]
    return rows + [{"email": "hub@x.test", "anonymous_id": f"d{n}", "seen": day(1)} for n in range(12)]


@pytest.mark.warehouses("duckdb")
def test_links_equal_the_solver_and_an_unlink_of_no_link_warns(project, seed):
    rows = tangle(seed)
    columns = dict.fromkeys(rows[0], "text") | {"seen": "timestamp"}
    tables = {"web": rows[::2], "app": rows[1::2] + rows[:20]}
    identifiers = {name: name for name in ("email", "phone", "anonymous_id")}
    identifiers["user_id"] = ["user_id", "old_user_id"]
    for name, table in tables.items():
        project.create_table(name, columns, table)
    project.vars = {
        "identity_sources": [
            {"name": name, "source": ["raw", name], "identifiers": identifiers, "timestamp": "seen"}
            for name in tables
        ],
        "identity_max_devices_per_alias": 10,
        "identity_crowded_above": 3,
    }
    plain = solve(project.vars, tables, [])
    pair = ("alias_type", "alias", "other_alias_type", "other_alias")
    overrides = [
        {"action": "unlink", **{key: plain.links[40][key] for key in pair}},
        {"action": "link", **dict(zip(pair, ("user_id", "u1", "email", "new@x.test"), strict=True))},
        {"action": "unlink", **dict(zip(pair, ("user_id", "u1", "email", "typo@x.test"), strict=True))},
        {"action": "erase", "alias_id": plain.aliases[5]["alias_id"]},
    ]
    project.set_overrides(overrides)
    project.build("identity__links")

    expected = solve(project.vars, tables, overrides).links
    links = project.rows("identity__links")
    assert_same_rows(links, expected, "links")
    assert len(Counter(link["outcome"] for link in links)) == 6
    for link in links:
        blamed = link["cause_alias_id"] in (link["alias_id"], link["other_alias_id"])
        assert blamed == (link["outcome"] in ("crowded", "too_common"))
    (unmatched,) = project.dbt("test", "--select", "identity_override_unlinks_match").result
    assert (unmatched.status, unmatched.failures) == ("warn", 1)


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
        [("ANN@x.test", "crm", date(1990, 5, 1), 1, 0), ("cy@x.test", "crm", None, 2, 7)],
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
        "visitor": None,
    }
    counts = ("alias_count", "device_count", "shared_alias_count", "is_identified")
    assert [persons["ann"][key] for key in counts] == [4, 2, 1, True]
    assert [persons["visitor"][key] for key in counts] == [1, 1, 0, False]


def test_somebody_elses_time_on_a_shared_device_is_not_a_persons_last_seen(persons):
    assert (persons["ann"]["first_seen_at"], persons["ann"]["last_seen_at"]) == (day(1), day(5))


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
