"""Faults seen in other tools' incremental builds. Five runs serve all the cases."""

from types import SimpleNamespace

import pytest
from harness.answers import Answers
from harness.compare import EVENTS, SOLVED, assert_equals_solver, assert_same_rows
from harness.visits import add_visits, at, visit

pytestmark = pytest.mark.warehouses("duckdb")


def loaded(day, *rows):
    """The last row moves the cutoff past the others, so the next run takes them as settled."""
    return [
        *({"loaded_at": at(day=day)} | row for row in rows),
        visit(day=day, d="clock", event=f"clock {day}", loaded_at=at("23:00", day)),
    ]


BATCHES = [
    loaded(
        1,
        visit(d="slow", event="before sign-in", session_id="1"),
        visit(d="other", event="other device", session_id="1"),
        visit(u="bystander", d="bystander's", event="bystander"),
        visit(u="a", d="a's"),
        visit(e="b@x.test", d="b's", event="b"),
        visit(u="owner", d="laptop"),
        visit(day=40, d="laptop", event="on the laptop"),
        visit(u="first in line", d="kiosk"),
        visit(day=-9, d="kiosk", event="at the kiosk"),
        *(visit(e="inbox@x.test", d=f"inbox{n}", event=f"inbox{n}") for n in range(3)),
        visit(u="left", d="left's"),
        visit(e="right@x.test", d="right's", event="right"),
        visit(u="mistaken", e="victim@x.test"),
        visit(e="victim@x.test", event="victim"),
        visit(None, loaded_at=None),
    ),
    loaded(20, visit(day=20, e="b@x.test", d="b's other")),
    loaded(
        40,
        visit(day=40, d="slow", u="late", event="after sign-in", session_id="1"),
        visit(day=40, u="a", e="b@x.test"),
        visit("11:00", day=40, u="borrower", d="laptop"),
        *(visit(day=30 + n, u=f"passer-by{n}", d="kiosk") for n in range(5)),
        # It happened in the same month as the other three, and arrived late.
        visit(e="inbox@x.test", d="inbox3"),
    ),
    [],
    [],
]


@pytest.fixture(scope="module")
def runs(new_project):
    project = new_project()
    add_visits(project, BATCHES[0], loaded_at="loaded_at")
    crm = {"user_id": "text", "email": "text"}
    project.create_table("crm", crm, [("left", "right@x.test"), ("stays", None)])
    project.vars["identity_sources"].append(
        {"name": "crm", "source": ["raw", "crm"], "identifiers": {name: name for name in crm}}
    )
    project.vars["identity_max_devices_per_alias"] = 3
    project.set_overrides([])
    runs = []
    for number, batch in enumerate(BATCHES):
        if number:
            project.append("visits", batch)
        if number == 2:
            project.create_table("crm", crm, [("stays", None)])
        if number == 3:
            pair = {"alias_type": "user_id", "alias": "mistaken", "other_alias_type": "email"}
            project.set_overrides([{"action": "unlink", **pair, "other_alias": " Victim@x.test"}])
        project.build(*SOLVED)
        assert_equals_solver(project)
        answers = Answers(project)
        answers.listed = {row["event_id"]: row["listed_at"] for row in project.rows("int_identity__facts")}
        answers.graph = {row["alias"] for row in project.rows("int_identity__members")}
        runs.append(answers)
    return SimpleNamespace(**dict(zip(("first", "second", "third", "unlinked", "idle"), runs, strict=True)))


def test_a_sign_in_on_day_40_claims_day_1(runs):
    assert runs.second.owner("before sign-in") == ("slow", "anonymous")
    assert runs.third.owner("before sign-in") == ("late", "stitched")


def test_a_merge_moves_every_alias_and_event(runs):
    assert runs.second.owner("b") == ("b@x.test", "direct")
    assert runs.third.aliases_of("a") == {"a", "a's", "b@x.test", "b's", "b's other"}
    assert runs.third.owner("b") == ("a", "direct")


def test_a_device_that_becomes_shared_gives_up_stored_events(runs):
    assert runs.second.owner("on the laptop") == ("owner", "stitched")
    assert runs.third.owner("on the laptop") == ("borrower", "time_window")


def test_a_device_that_becomes_public_gives_up_its_past(runs):
    assert runs.second.owner("at the kiosk") == ("first in line", "stitched")
    assert runs.third.owner("at the kiosk") == ("kiosk", "ambiguous")


def test_an_alias_that_crosses_a_limit_splits_its_person(runs):
    assert runs.second.owner("inbox0") == ("inbox@x.test", "direct")
    assert runs.third.owner("inbox0") == ("inbox0", "anonymous")


def test_a_deleted_link_parts_two_people(runs):
    assert runs.second.owner("right") == ("left", "direct")
    assert runs.third.owner("right") == ("right@x.test", "direct")


def test_an_unlinked_pair_parts_two_people(runs):
    assert runs.second.owner("victim") == ("mistaken", "direct")
    assert runs.unlinked.owner("victim") == ("victim@x.test", "direct")


def test_a_row_of_nulls_stays_one_row(runs):
    (row,) = (event for event in runs.idle.events if event["event_timestamp"] is None)
    assert (row["merged_id"], row["resolution"]) == (None, "none")


def test_a_session_is_a_device_and_a_session_id(runs):
    def session(event_id):
        return runs.third.event(event_id)["device_alias_id"], runs.third.event(event_id)["session_id"]

    assert session("before sign-in") == session("after sign-in") != session("other device")


def test_only_the_overlap_is_read_again(runs):
    before, after = runs.second.listed, runs.third.listed
    assert {event for event in before if event and before[event] != after[event]} == {"clock 20"}


def test_a_visitor_stays_out_of_the_graph_until_it_has_a_link(runs):
    assert {"slow", "other", "clock"} & runs.second.graph == set()
    assert {"slow", "other", "clock"} & runs.third.graph == {"slow"}


def test_a_run_with_nothing_new_changes_nothing(runs):
    assert_same_rows(runs.idle.aliases, runs.unlinked.aliases, "aliases")
    assert_same_rows(runs.idle.events, runs.unlinked.events, EVENTS)
