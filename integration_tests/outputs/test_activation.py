"""What a sync reads: contact points with their consent, grouped traits, and what has changed."""

from types import SimpleNamespace

import pytest
from harness.compare import CONTACT_POINTS
from reference import alias_id

from outputs.rows import choice, day

FORMS = {
    **dict.fromkeys(["user_id", "email", "phone", "cookie", "answer", "sms", "street", "city"], "text"),
    **dict.fromkeys(["seen", "loaded"], "timestamp"),
}
STAFF_LIST = {"user_id": "text", "work_email": "text", "refuses": "boolean", "city": "text"}


def form(number, user_id, email=None, answer=None, **cells):
    seen = None if number is None else day(number)
    return {"user_id": user_id, "email": email, "answer": answer, "seen": seen, "loaded": day(0), **cells}


def settings():
    forms = {
        "name": "forms",
        "source": ["raw", "forms"],
        "identifiers": {"user_id": "user_id", "email": "email", "phone": "phone", "anonymous_id": "cookie"},
        "timestamp": "seen",
        "loaded_at": "loaded",
        "consent": {"email": choice("answer"), "phone": choice("sms")},
        "traits": {"street": "street", "city": "city"},
    }
    staff_list = {
        "name": "staff_list",
        "source": ["raw", "staff_list"],
        "identifiers": {"user_id": "user_id", "work_email": "work_email"},
        "consent": {"email": {"opted_out": "refuses"}},
        "traits": {"office": "city", "refuses": "refuses"},
    }
    return {
        "identity_sources": [forms, staff_list],
        "identity_identifiers": [{"name": "work_email", "kind": "person", "normalize": "email"}],
        "identity_phone_region": "US",
        "identity_trait_groups": {"address": ["street", "city"]},
    }


FIRST_DAY = [
    form(1, "ann", "ann@old.test", "yes", street="1 Elm St", city="Ayr"),
    form(2, "ann", "ann@home.test", "yes", street="2 Oak St"),
    form(3, "ann", "ann@work.test", "no", city="Bath"),
    form(4, "ann", "ann@new.test"),
    form(1, "back", "back@x.test", "no", city="Cork"),
    form(2, "back", "back@x.test", "yes"),
    form(3, "back", "back@x.test"),
    form(1, "tie", "tie@x.test", "yes"),
    form(1, "tie", "tie@x.test", "no"),
    form(5, "undated", "undated@x.test", "yes"),
    form(None, "undated", "undated@x.test", "no"),
    form(1, "clock", "clock@x.test", "no"),
    form(50_000, "clock", "clock@x.test", "yes"),
    form(1, "dots", "dot.ty@gmail.com", "yes"),
    form(2, None, "Dotty+shop@gmail.com", "no"),
    form(1, "caller", phone="(202) 555-0141", sms="yes"),
    form(2, "caller", phone="+44 (0)20 7946 0958", sms="yes"),
    form(3, "caller", phone="555-0199-12", sms="yes"),
    form(1, "stop", phone="202 555 0142", sms="yes"),
    form(2, None, phone="+12025550142", sms="no"),
    form(1, "later", "later@x.test", "yes"),
    form(1, "staff", "staff@x.test", "yes"),
    form(1, "wiped", "wiped@x.test", "yes"),
    form(2, "wiped", "wiped@x.test", "no", cookie="erased"),
    form(1, None, "guest@x.test"),
    form(1, None, "known@x.test"),
    form(1, "member"),
    form(1, None, "one@x.test"),
    form(1, None, "two@x.test"),
    form(1, None, cookie="visitor"),
    form(1, "mover", city="Ely"),
]
SECOND_DAY = [
    form(6, None, "later@x.test", "no"),
    form(6, "signed up", "guest@x.test"),
    form(6, "member", "known@x.test"),
    form(6, "both", "one@x.test"),
    form(6, "both", "two@x.test"),
    form(6, "tie", cookie="visitor"),
    form(6, "mover", city="Fife"),
    form(6, "back", "back@x.test"),
]


def read(project):
    return SimpleNamespace(
        points={(row["alias_type"], row["address"]): row for row in project.rows(CONTACT_POINTS)},
        persons={row["canonical_alias"]: row for row in project.rows("identity__persons")},
        changes={row["old_merged_id"]: row for row in project.rows("identity__id_changes")},
    )


@pytest.fixture(scope="module")
def runs(new_project):
    """The outputs after a first run, and after a daily one."""
    project = new_project()
    project.vars = settings()
    project.create_table("forms", FORMS, FIRST_DAY)
    project.create_table("staff_list", STAFF_LIST, [("other", "staff@x.test", False, "Derby")])
    project.set_overrides([{"action": "erase", "alias_id": alias_id("anonymous_id", "erased")}])
    models = (CONTACT_POINTS, "identity__persons", "identity__id_changes")
    project.build(*models)
    first = read(project)

    project.append("forms", [row | {"loaded": day(6)} for row in SECOND_DAY])
    project.edit("staff_list", lambda row: row | {"refuses": True, "city": None})
    project.build(*models)
    return first, read(project)


def consent(run, email):
    point = run.points["email", email]
    assert point["is_usable"] == (point["consent"] == "opted_in")
    return point["consent"]


def test_consent_stays_with_its_address_and_the_best_is_the_last_seen_that_has_it(runs):
    emails = [f"ann@{place}.test" for place in ("old", "home", "work", "new")]
    assert [consent(runs[0], email) for email in emails] == ["opted_in", "opted_in", "opted_out", "unknown"]
    assert [runs[0].points["email", email]["is_best"] for email in emails] == [False, True, False, False]


def test_the_latest_choice_wins_and_a_row_without_one_changes_nothing(runs):
    point = runs[0].points["email", "back@x.test"]
    assert (point["consent"], point["consent_at"], point["consent_source"]) == ("opted_in", day(2), "forms")


@pytest.mark.parametrize("name", ["tie", "undated", "clock", "wiped"])
def test_an_opt_out_stands_unless_an_opt_in_is_known_to_be_later(runs, name):
    assert consent(runs[0], f"{name}@x.test") == "opted_out"


def test_an_opt_out_covers_every_spelling(runs):
    assert consent(runs[0], "dotty+shop@gmail.com") == "opted_out"
    assert ("email", "dot.ty@gmail.com") not in runs[0].points
    assert runs[0].points["phone", "+12025550142"]["consent"] == "opted_out"


def test_phones_are_in_e164_and_one_of_no_known_country_is_not_usable(runs):
    caller = runs[0].persons["caller"]["merged_id"]
    phones = [row for row in runs[0].points.values() if row["merged_id"] == caller]
    assert {row["address"]: (row["is_usable"], row["is_best"]) for row in phones} == {
        "+12025550141": (True, False),
        "+442079460958": (True, True),
        None: (False, False),
    }


@pytest.mark.parametrize("email", ["later@x.test", "staff@x.test"], ids=["new row", "edit of another type"])
def test_a_daily_run_takes_in_an_opt_out(runs, email):
    assert [consent(run, email) for run in runs] == ["opted_in", "opted_out"]


def test_a_group_of_traits_comes_from_one_row(runs):
    addresses = {name: (row["street"], row["city"]) for name, row in runs[0].persons.items()}
    assert (addresses["ann"], addresses["back"]) == (("2 Oak St", None), (None, "Cork"))


def test_updated_at_moves_for_a_new_person_alias_trait_or_choice_and_not_for_a_visit(runs):
    newest = max(row["updated_at"] for row in runs[0].persons.values())
    moved = {name for name, row in runs[1].persons.items() if row["updated_at"] > newest}
    assert moved == {"signed up", "both", "member", "tie", "mover", "other", "later", "staff"}
    assert runs[1].persons["back"]["last_seen_at"] > runs[0].persons["back"]["last_seen_at"]


def test_a_merge_of_known_people_is_told_from_a_stronger_alias(runs):
    old_names = {row["merged_id"]: name for name, row in runs[0].persons.items()}
    assert {old_names[old]: row["joins_known_people"] for old, row in runs[1].changes.items()} == {
        "guest@x.test": False,
        "visitor": False,
        "known@x.test": True,
        "one@x.test": True,
        "two@x.test": True,
    }
