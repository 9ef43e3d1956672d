"""A steward gives a verdict on each case of the review, and then new rows arrive."""

import csv
import json
import re
from functools import partial
from types import SimpleNamespace

import pytest
from harness.answers import Answers
from harness.compare import LINKS, SOLVED, assert_equals_solver
from harness.project import OVERRIDE_COLUMNS
from harness.visits import add_visits, visit
from reference import alias_id

REVIEW = "identity__review"


def moved(name):
    """A browser passes from an old address to a new one."""
    return [visit(day=1, e=f"{name}.old@x.test", d=name), visit(day=3, e=f"{name}.new@x.test", d=name)]


def ends(name):
    return "email", f"{name}.old@x.test", "email", f"{name}.new@x.test"


VISITS = [
    *(row for name in ("anna", "bella", "carla", "dora") for row in moved(name)),
    # `url` stands for a first name.
    visit(day=1, e="bella.old@x.test", url="Bella"),
    visit(day=3, e="bella.new@x.test", url="Otto"),
    # Two emails, in opposite order, are one case.
    visit(day=1, u="u1", e="first@x.test"),
    visit(day=2, u="u2", e="first@x.test"),
    visit(day=1, u="u2", e="second@x.test"),
    visit(day=2, u="u1", e="second@x.test"),
    visit(day=1, u="u3", e="twice@x.test"),
    visit(day=2, u="u4", e="twice@x.test"),
    visit(c="c1", e="home@x.test", url="Di"),
    visit(c="c2", e="home@x.test", url="Ed"),
    *(visit(day=day, u="many", e=f"m{day}@x.test") for day in range(1, 5)),
    # An account holds these together, with a second link that would take over from the first.
    visit(u="firm", e="boss@x.test", c="c3"),
    visit(u="firm", e="clerk@x.test", c="c4"),
    visit(u="own", d="own laptop"),
    visit(u="00123"),
]
PAIRS = [("m1", "m2", 0.95), ("m3", "m4", 0.95)]
VERDICTS = [
    ("same", *ends("anna")),
    ("different", *ends("bella")),
    ("different", "user_id", "u1", "user_id", "u2"),
    ("same", "user_id", "u3", "user_id", "u4"),
    ("same", "contact_id", "c1", "contact_id", "c2"),
    ("same", "user_id", "many", "email", "m4@x.test"),
    ("same", "contact_id", "m1", "contact_id", "m2"),
    ("different", "contact_id", "m3", "email", "m4.own@x.test"),
    ("same", "user_id", "own", "anonymous_id", "own laptop"),
    ("link", "anonymous_id", "carla", "email", "carla.new@x.test"),
    ("different", "email", "boss@x.test", "email", "clerk@x.test"),
    ("different", "user_id", "123", "user_id", "u1"),
]
LATER = [
    # The hand-overs are no longer any, and one end gets two accounts and too many devices.
    *(visit(day=5, e=f"{name}.old@x.test") for name in ("anna", "carla")),
    visit(day=5, u="u5", e="anna.new@x.test"),
    visit(day=6, u="u6", e="anna.new@x.test"),
    *(visit(day=6, e="anna.new@x.test", d=f"anna {number}") for number in range(6)),
    visit(day=7, e="anna.new@x.test", event="only the email"),
    # More evidence for the pair that was parted, on another device.
    visit(day=5, e="bella.old@y.test", c="c5", d="tablet"),
    visit(day=1, e="bella.old@x.test", d="tablet"),
    visit(day=5, e="bella.new@x.test", c="c5"),
    visit(day=5, u="visitor", d="own laptop"),
    visit(day=6, d="own laptop", event="after the visitor"),
]
IDENTIFIERS = {"contact_id": ["one", "other"]}


def sides(case):
    return case["side_alias"], case["other_side_alias"]


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project()
    add_visits(project, [*VISITS, visit(c="m4", e="m4.own@x.test")], traits={"first_name": "url"})
    project.create_table("pairs", {"one": "text", "other": "text", "chance": "float"}, PAIRS)
    pairs = {"name": "pairs", "source": ["raw", "pairs"], "identifiers": IDENTIFIERS, "score": "chance"}
    project.vars["identity_sources"].append(pairs)
    project.vars |= {"identity_review": True, "identity_max_devices_per_alias": 5}
    project.build(REVIEW)
    before = project.rows(REVIEW)

    project.set_overrides([dict(zip(OVERRIDE_COLUMNS, row, strict=False)) for row in VERDICTS])
    project.append("visits", LATER)
    project.build(REVIEW, *SOLVED)
    dbt = partial(project.dbt, manifest=project.dbt("parse").result, check=False)
    tests = dbt("test", "--select", "identity_override_*")
    return SimpleNamespace(project=project, before=before, answers=Answers(project), dbt=dbt, tests=tests)


def failures(shop, name):
    (test,) = (result.node for result in shop.tests.result if result.node.name == f"identity_override_{name}")
    return shop.project.warehouse.query(test.compiled_code)


def test_a_case_is_one_row_with_its_sides_names_and_link(shop):
    columns = ("reason", "doubt", "via_alias", "side_name", "other_side_name", "first_names", "evidence")
    cases = sorted((*sides(case), *(case[name] for name in columns)) for case in shop.before)
    # Which of two like cases stands for both is by their ids.
    (accounts,) = (case for case in cases if set(case[:2]) == {"u1", "u2"})
    cases.remove(accounts)
    moved = ("weak_link", 60)
    assert cases == [
        (*ends("anna")[1::2], *moved, "anna", None, None, None, "hand_over"),
        (*ends("bella")[1::2], "names_disagree", 90, "bella", "Bella", "Otto", "Bella, Otto", "hand_over"),
        ("c1", "c2", "names_disagree", 25, "home@x.test", "Di", "Ed", "Di, Ed", None),
        (*ends("carla")[1::2], *moved, "carla", None, None, None, "hand_over"),
        (*ends("dora")[1::2], *moved, "dora", None, None, None, "hand_over"),
        ("m1", "m2", "weak_match", 15, None, None, None, None, "scored by its source"),
        ("m3", "m4", "weak_match", 15, None, None, None, None, "scored by its source"),
        ("many", "m4@x.test", "many_emails", 40, None, None, None, None, None),
        ("u3", "u4", "shared_email", 30, "twice@x.test", None, None, None, None),
    ]


def test_a_verdict_clears_its_case_and_no_other(shop):
    left = sorted(map(sides, shop.project.rows(REVIEW)))
    assert left == [ends("dora")[1::2], ("u5", "u6")]


def test_same_holds_when_its_evidence_goes_and_an_end_is_crowded_or_too_common(shop):
    answers = shop.answers
    assert answers.count_people(["anna.old@x.test", "anna.new@x.test", "u5"]) == 1
    assert answers.owner("only the email") == ("u5", "direct")
    assert answers.owner("after the visitor") == ("own", "stitched")
    assert answers.count_people(["u3", "u4"]) == answers.count_people(["m1", "m2"]) == 1


def test_different_overrules_evidence_and_matches_between_the_two_people(shop):
    assert shop.answers.count_people(ends("bella")[1::2]) == shop.answers.count_people(["m3", "m4"]) == 2
    overruled = [link for link in shop.project.rows(LINKS) if link["outcome"] == "different_people"]
    assert {link["other_alias"] for link in overruled} == {"bella", "tablet", "m4"}


def test_the_verdicts_equal_the_solver(shop):
    assert_equals_solver(shop.project)


def test_only_what_does_not_hold_warns(shop):
    (link,) = failures(shop, "links_hold")
    assert (link["action"], link["fault"]) == ("link", "shared")
    assert alias_id("anonymous_id", "carla") in link.values()
    assert [row["alias"] for row in failures(shop, "values_are_in_a_source")] == ["123"]
    assert shop.tests.statuses["identity_override_unlinks_match"] == "pass"


def test_a_different_that_links_defeat_fails_with_the_chain_and_the_rows_that_cut_it(shop):
    log = shop.tests.output
    assert shop.tests.statuses["identity_override_differences_hold"] == "fail"
    assert len(failures(shop, "differences_hold")) == 1
    assert "joined by 2 links" in log
    assert f"  unlink,user_id,{alias_id('user_id', 'firm')},email," in log
    assert not [value for value in ("firm", "x.test") if value in log]

    arguments = re.search(r"identity_explain --args '(.*)'", log)[1]
    text = shop.dbt("run-operation", "identity_explain", "--args", arguments).unlogged
    cut = list(csv.reader(line.strip() for line in text.partition("add to the overrides:\n")[2].splitlines()))
    assert cut == [
        ["unlink", "user_id", "firm", "email", "clerk@x.test"],
        ["unlink", "email", "clerk@x.test", "contact_id", "c4"],
    ]

    short_id = "id:" + alias_id("user_id", "firm")[:8]
    arguments = json.dumps({"alias": short_id})
    assert "user_id:firm belongs" in shop.dbt("run-operation", "identity_explain", "--args", arguments).output


@pytest.mark.parametrize("setting", ["identity_blocked_values", "identity_overrides"])
def test_an_id_in_place_of_a_value_to_block_is_refused(shop, setting):
    project, listed = shop.project, alias_id("user_id", "firm")
    if setting == "identity_overrides":
        listed = f"id:{listed[:8]}"
        project.warehouse.execute(
            f"insert into {project.source('overrides')} (action, alias) values ('block', '{listed}')"
        )
    variables = json.dumps({setting: [listed]} if setting == "identity_blocked_values" else {})
    run = shop.dbt("run", "--select", "int_identity__aliases", "--vars", variables)
    assert not run.success
    assert f"{setting} lists {listed}, which is the id of an alias" in run.output
