"""An opt-out is remembered, and nothing is usable that cannot be mailed or dialled."""

import re

import pytest
from harness.compare import CONTACT_POINTS, columns_holding
from harness.recipes import blocks
from reference import alias_id

from outputs.rows import choice, day

TEXTS = ("user_id", "email", "phone", "answer", "sms")
COLUMNS = dict.fromkeys(TEXTS, "text") | {"bounced": "integer", "seen": "timestamp", "loaded": "timestamp"}
UNREACHABLE = [
    *(
        "k3j9x@marketplace.amazon.com",
        "k3j9x@marketplace.amazon.co.uk",
        "a1@members.ebay.de",
        "b@guest.booking.com",
    ),
    *(
        "kim@localhost",
        "kim@pc.local",
        "kim lee@x.test",
        "kim@x..test",
        "kim@x.test, lee@x.test",
        "kim.@x.test",
    ),
]
REACHABLE = ["o'neil+a@x.co.uk", "zoë@bücher.test", "kim@amazon.com", "x@privaterelay.appleid.com"]
NUMBERS = {
    "+1 202 555 0141 ext. 136": "+12025550141",
    "(202) 555-0142 x7": "+12025550142",
    "202.555.0143 #21": "+12025550143",
    "+44 20 7946 0958, Extension 4": "+442079460958",
    "+1 202 555 01": None,
    "+999 123 456 789": None,
}


def row(number, email=None, answer=None, **cells):
    seen = None if number is None else day(number)
    return {"email": email and email + "@x.test" * ("@" not in email), "answer": answer, "seen": seen} | cells


OPTED_OUT = ["removed", "overwritten", "blanked", "erased", "returns", "undated"]
FORMS = [
    *(row(1, name, "yes") for name in [*OPTED_OUT, "edited", "mistaken", *UNREACHABLE, *REACHABLE]),
    row(9, "bounces", "yes"),
    *(row(1, phone=written, sms="yes") for written in NUMBERS),
    row(1, user_id="former", phone="2025550150", sms="yes"),
    row(1, phone="2025550151", sms="yes"),
    row(1, phone="2025550152", sms="yes"),
    row(1, user_id="caller", phone="2025550153 x1", sms="yes"),
    row(1, user_id="colleague", phone="2025550153 x2"),
]
CRM = [
    *(row(None if name == "undated" else 2, name, "no") for name in OPTED_OUT),
    *(row(2, name) for name in ("edited", "mistaken")),
    row(2, "bounces", bounced=1),
    row(None, "toggles", "no"),
    row(2, user_id="mover", phone="2025550151"),
    row(2, user_id="keeper", phone="2025550152"),
    row(3, "newest", loaded=day(30)),
]
EDITS = {
    "overwritten@x.test": {"email": "other@x.test"},
    "blanked@x.test": {"answer": None},
    "edited@x.test": {"answer": "no"},
    "toggles@x.test": {"answer": "yes"},
    "mover": {"user_id": "newcomer"},
    "keeper": {"email": "keeper@x.test"},
    "newest@x.test": {},
    "mistaken@x.test": {},
}


def source(name):
    return {
        "name": name,
        "source": ["raw", name],
        "identifiers": {name: name for name in TEXTS[:3]},
        "loaded_at": "loaded",
        "consent": {"email": choice("answer") | {"undeliverable": "bounced"}, "phone": choice("sms")},
    }


def points(project):
    project.build(CONTACT_POINTS, "identity__persons", "identity__id_changes")
    persons = {row["merged_id"]: row["account_id"] for row in project.rows("identity__persons")}
    return [row | {"account": persons[row["merged_id"]]} for row in project.rows(CONTACT_POINTS)]


def usable(run):
    return {point["address"] for point in run if point["is_usable"]}


@pytest.fixture(scope="module")
def project(new_project):
    return new_project()


@pytest.fixture(scope="module")
def runs(project):
    project.create_table("forms", COLUMNS, FORMS)
    project.create_table("crm", COLUMNS, [{"loaded": day(0)} | row for row in CRM])
    project.vars = {"identity_sources": [source("forms"), source("crm")], "identity_phone_region": "US"}
    erasure = {"action": "erase", "alias_id": alias_id("email", "erased@x.test")}
    project.set_overrides([erasure])
    first = points(project)
    assert columns_holding(project, ["erased@"]) == set()

    project.edit(
        "crm", lambda row: (edit := EDITS.get(row["email"] or row["user_id"])) is not None and row | edit
    )
    project.append("crm", [row(3, user_id="current", phone="2025550150")])
    project.append("forms", [row(3, "returns", "yes")])
    unlink = {"action": "unlink", "alias_type": "user_id", "alias": "former"}
    unlink |= {"other_alias_type": "phone", "other_alias": "2025550150"}
    project.set_overrides([erasure | {"action": "restore"}, unlink])
    return first, points(project)


@pytest.mark.parametrize("name", ["removed", "overwritten", "blanked", "erased", "undated", "edited"])
def test_an_opt_out_outlasts_its_row_and_an_erasure_and_is_read_wherever_it_is_edited(runs, name):
    (point,) = (point for point in runs[1] if point["address"] == f"{name}@x.test")
    assert (point["consent"], point["consent_source"], point["is_usable"]) == ("opted_out", "crm", False)


@pytest.mark.parametrize("email", ["returns@x.test", "toggles@x.test"])
def test_a_later_opt_in_lifts_an_opt_out(runs, email):
    assert [email in usable(run) for run in runs] == [False, True]


def test_no_opt_in_lifts_a_mark_as_undeliverable(runs):
    found = [point for run in runs for point in run if point["address"] == "bounces@x.test"]
    assert [(it["consent"], it["is_undeliverable"], it["is_usable"]) for it in found] == [
        ("opted_in", True, False)
    ] * 2


def test_relays_and_malformed_emails_are_aliases_but_not_usable(runs):
    assert {point["address"] for point in runs[0]} >= set(UNREACHABLE)
    assert usable(runs[0]) & {*UNREACHABLE, *REACHABLE} == set(REACHABLE)


def test_a_phone_is_dialled_without_its_extension_and_only_if_it_can_be(runs):
    phones = {address for address in usable(runs[0]) if address[0] == "+" and "015" not in address}
    assert phones == set(NUMBERS.values()) - {None}
    switchboard = {it["account"]: it["is_usable"] for it in runs[0] if it["address"] == "+12025550153"}
    assert switchboard == {"caller": True, "colleague": False}


def test_the_new_holder_of_a_phone_has_not_agreed(runs):
    def holders(run):
        return {
            it["account"]: it["consent"]
            for it in run
            if re.fullmatch(r"\+1202555015[0-2]", it["address"] or "")
        }

    assert holders(runs[0]) == dict.fromkeys(["former", "mover", "keeper"], "opted_in")
    assert holders(runs[1]) == {"current": "unknown", "newcomer": "unknown", "keeper": "opted_in"}


@pytest.mark.warehouses("duckdb")
def test_the_sync_recipe_subscribes_the_usable_and_says_nothing_of_the_unknown(project, runs):
    recipe = blocks("people.md", "Sync people to another tool")["sql"]
    recipe = re.sub(r"identity__\w+", lambda name: project.output(name[0]), recipe)
    queries = recipe.replace(":last_sync", "'2000-01-01'").split(";")
    persons, addresses = map(project.warehouse.query, queries[2:4])
    assert persons and not {"email", "address"} & persons[0].keys()
    assert {row["address"] for row in addresses if row["is_subscribed"]} == usable(runs[1])
    stopped = {row["address"] for row in addresses if not row["is_subscribed"]}
    assert {"removed@x.test", "bounces@x.test"} <= stopped and "keeper@x.test" not in stopped


@pytest.mark.warehouses("duckdb")
def test_undoing_a_bad_run_forgets_its_opt_outs(project, runs):
    def answer(text):
        project.edit("crm", lambda row: row | {"answer": text} if row["email"] == "mistaken@x.test" else row)
        return usable(points(project))

    assert "mistaken@x.test" not in answer("no")
    listed = project.operate("identity_undo").output
    since = re.search(r"(\S+ \S+)  0 id changes, 1 opt-out", listed)[1]
    project.operate("identity_undo", since=since)
    assert answer(None) == usable(runs[1])


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize(
    ("keys", "setting"),
    [
        ({"consent": {"email": {"opted_out": "answer"}}}, "consent.email.opted_out"),
        ({"where": "answer"}, "where"),
    ],
)
def test_a_column_of_text_as_a_condition_is_refused_plainly(new_project, keys, setting):
    project = new_project()
    project.create_table("crm", COLUMNS, [row(1, "one", "true"), row(1, "other", "")])
    project.vars = {"identity_sources": [source("crm") | keys], "identity_phone_region": "US"}
    (refusal,) = (
        it.message for it in project.build(CONTACT_POINTS, check=False).result if it.status == "error"
    )
    assert refusal.splitlines()[1:] == [
        f"  identity_resolution: identity_sources, source 'crm': {setting} is 'answer'."
        " That column is not true or false. Give a condition, such as: answer = 'yes'."
    ]
