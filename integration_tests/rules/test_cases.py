"""The rules' examples, and faults seen in other identity tools. Default settings, and one build for all."""

import random

import pytest
from harness.answers import Answers
from harness.compare import REJECTED, SOLVED, assert_equals_solver, assert_same_rows
from harness.visits import SharedRows, add_visits, at, visit
from reference import alias_id
from reference.values import BEGINNING, END

ZERO_UUID = "00000000-0000-0000-0000-000000000000"
ROWS = SharedRows()
given = ROWS.given


def build(project, rows):
    add_visits(project, rows["visits"])
    project.create_table(
        "hubspot", {"id": "integer", "email": "text", "merged_into": "integer"}, rows["hubspot"]
    )
    project.create_table("stripe", {"id": "text", "email": "text"}, rows["stripe"])
    for name, ids in {
        "hubspot": {"hubspot_contact_id": ["id", "merged_into"]},
        "stripe": {"stripe_customer_id": "id"},
    }.items():
        source = {"name": name, "source": ["raw", name], "identifiers": ids | {"email": "email"}}
        project.vars["identity_sources"].append(source)
    project.build(*SOLVED)
    return Answers(project)


@pytest.fixture(scope="module")
def built(new_project):
    return build(new_project(), ROWS)


@given(
    visit("10:00", d="aid_1", e="john.doe@gmail.test"),
    visit("11:00", d="aid_2", e="john.doe@gmail.test"),
    visit("12:00", d="aid_2", e="john.doe@work.test"),
    hubspot=[(501, "john.doe@work.test", None)],
    stripe=[("cus_john", "john.doe@gmail.test")],
)
def test_visits_a_contact_and_a_customer_are_one_person(built):
    emails = {"john.doe@gmail.test", "john.doe@work.test"}
    assert built.aliases_of("aid_1") == {"aid_1", "aid_2", *emails, "501", "cus_john"}
    assert built.alias("cus_john")["merged_id"] == alias_id("email", "john.doe@gmail.test")


@given(visit(d="stranger", event="stranger"))
def test_a_visitor_who_never_signs_in_is_a_person(built):
    assert built.aliases_of("stranger") == {"stranger"}
    assert not built.alias("stranger")["is_identified"]
    assert built.owner("stranger") == ("stranger", "anonymous")


@given(
    *(visit(clock, u="A", d="laptop") for clock in ("10:00", "10:20", "18:10")),
    *(visit(clock, u="B", d="laptop") for clock in ("14:00", "18:00")),
    *(visit(clock, d="laptop", event=f"laptop {clock}") for clock in ("13:30", "13:31", "18:00", "18:05")),
    visit(day=-365, d="laptop", event="laptop last year"),
)
def test_a_shared_laptop_is_split_by_time(built):
    assert built.count_people("AB") == 2
    windows = [(BEGINNING, at("13:30"), "A"), (at("13:30"), at("18:00"), "B"), (at("18:00"), END, "A")]
    assert built.windows("laptop") == windows
    for when, person in {"last year": "A", "13:30": "A", "13:31": "B", "18:00": "B", "18:05": "A"}.items():
        assert built.owner(f"laptop {when}") == (person, "time_window")


@given(visit(d="tablet", u="ada"), visit(d="tablet", u="ben"))
def test_two_accounts_on_one_device_stay_two_people(built):
    assert built.count_people(["ada", "ben"]) == 2
    assert (built.alias("tablet")["is_shared"], built.alias("tablet")["account_count"]) == (True, 2)


@given(visit(u="cy", e="cy@x.test"), visit(e="cy@x.test", phone="555 0101"), visit(phone="555 0101", u="di"))
def test_a_path_between_two_accounts_does_not_fuse_them(built):
    assert built.aliases_of("cy") == {"cy", "cy@x.test"}
    assert built.aliases_of("di") == {"di", "5550101"}


@given(*(visit(phone="555 0102", e=f"desk{n}@x.test") for n in range(40)))
def test_a_switchboard_joins_nobody(built):
    assert built.count_people(f"desk{n}@x.test" for n in range(40)) == 40


@given(
    visit(day=1, u="first holder", e="reused@x.test"),
    visit(day=366, u="second holder", e="reused@x.test"),
    visit(day=367, e="reused@x.test", phone="555 0103"),
)
def test_a_reused_email_does_not_hand_a_phone_to_its_first_holder(built):
    assert built.aliases_of("first holder") == {"first holder", "reused@x.test"}


@given(
    visit(day=1, u="eve", e="family@x.test", c="eve's contact"),
    visit(day=2, u="fay", e="family@x.test"),
    visit(day=3, e="family@x.test", c="eve's contact", event="invoice"),
)
def test_a_weaker_alias_decides_when_the_stronger_is_shared(built):
    assert built.owner("invoice") == ("eve", "direct")


@given(
    *(visit(day=n, u=f"member{n}", d=f"member{n} cookie") for n in range(400)),
    *(visit("13:00", day=n, d=f"member{n} cookie", device_id="kiosk") for n in range(400)),
    visit("15:00", day=9, d="newcomer", device_id="kiosk", event="newcomer"),
)
def test_a_kiosk_joins_nobody_and_claims_no_newcomer(built):
    assert built.count_people(f"member{n} cookie" for n in range(400)) == 400
    assert built.owner("newcomer") == ("newcomer", "anonymous")
    assert built.windows("kiosk")[0] == (at("12:30", day=0), at("13:00", day=0), "member0")


@given(*(visit(day=n * 1461 // 600, u="loyal", d=f"loyal{n}") for n in range(600)))
def test_years_of_cookies_are_one_person(built):
    assert len(built.aliases_of("loyal")) == 601


@given(
    *(visit(u="at the limit", d=f"within{n}") for n in range(500)),
    *(visit(u="over the limit", d=f"beyond{n}") for n in range(501)),
    *(visit(u="50 contacts", c=f"contact within{n}") for n in range(50)),
    *(visit(u="51 contacts", c=f"contact beyond{n}") for n in range(51)),
)
def test_too_many_links_in_a_month_reject_an_alias(built):
    too_common = {row["alias"] for row in built.project.rows(REJECTED) if row["reason"] == "too_common"}
    assert too_common == {"over the limit", "51 contacts", "5550102"}
    assert built.aliases_of("beyond0") == {"beyond0"}


@given(
    *(visit(d=f"{size} emails on it", e=f"one.of{size}@x{n}.test") for size in (5, 6) for n in range(size))
)
def test_a_cookie_bridges_five_like_emails_but_not_six(built):
    assert built.count_people(f"one.of5@x{n}.test" for n in range(5)) == 1
    assert built.count_people(f"one.of6@x{n}.test" for n in range(6)) == 6


@given(visit(d="none 1", u="None", event="none 1"), visit(d="none 2", u="None", event="none 2"))
def test_a_placeholder_account_joins_nobody_and_is_listed(built):
    assert [built.owner(name) for name in ("none 1", "none 2")] == [
        ("none 1", "anonymous"),
        ("none 2", "anonymous"),
    ]
    (listed,) = (row for row in built.project.rows(REJECTED) if row["alias"] == "None")
    assert (listed["reason"], listed["row_count"], listed["sources"]) == ("placeholder", 2, "visits")


@given(visit(d=ZERO_UUID, u="gus", event="zeros"), visit(d=ZERO_UUID, u="hal"))
def test_the_zero_uuid_is_no_device(built):
    assert built.count_people(["gus", "hal"]) == 2
    assert not built.has_alias(ZERO_UUID)
    assert (built.event("zeros")["is_shared_device"], built.event("zeros")["device_alias_id"]) == (
        False,
        None,
    )


@given(visit(e="Kim@x.test"), visit(e="kim@x.test"), visit(d="aB"), visit(d="Ab"))
def test_letter_case_is_folded_in_emails_only(built):
    assert built.has_alias("kim@x.test") and not built.has_alias("Kim@x.test")
    assert built.count_people(["aB", "Ab"]) == 2


@given(hubspot=[(42, None, None)], stripe=[("42", None)])
def test_one_value_in_two_types_is_two_aliases(built):
    ids = {row["merged_id"] for row in built.aliases if row["alias"] == "42"}
    assert ids == {alias_id("hubspot_contact_id", "42"), alias_id("stripe_customer_id", "42")}


@given(hubspot=[(1000 + n, None, 1001 + n) for n in range(1, 40)])
def test_a_chain_of_merged_contacts_is_one_person(built):
    assert built.aliases_of("1001") == {str(1000 + n) for n in range(1, 41)}


@given(visit("10:00", u="ida", d="desktop", event="ida"), visit("10:10", u="jo", d="desktop", event="jo"))
def test_the_look_back_never_takes_an_earlier_sign_in(built):
    assert [built.owner("ida"), built.owner("jo")] == [("ida", "direct"), ("jo", "direct")]
    assert built.windows("desktop") == [(BEGINNING, at("10:00"), "ida"), (at("10:00"), END, "jo")]


@given(visit("10:00", u="kai", d="tv"), visit("14:00", u="lee", d="tv"), visit("18:00", u="lee", d="tv"))
def test_a_window_opens_before_the_first_sighting_of_its_run(built):
    assert built.windows("tv") == [(BEGINNING, at("13:30"), "kai"), (at("13:30"), END, "lee")]


@given(
    visit(u="max", d="tie", event="max"), visit(u="nat", d="tie", event="nat"), visit(d="tie", event="tie")
)
def test_sign_ins_at_one_instant_keep_their_rows_and_double_nothing(built):
    assert [built.owner("max"), built.owner("nat")] == [("max", "direct"), ("nat", "direct")]
    assert built.owner("tie") == (
        min("max", "nat", key=lambda name: alias_id("user_id", name)),
        "time_window",
    )


@given(
    visit(u="by contact", c="their contact"),
    visit(u="by cookie", d="their cookie"),
    visit(day=2, e="contested@x.test", d="their cookie"),
    visit(day=3, e="contested@x.test", c="their contact"),
)
def test_a_stronger_link_beats_an_earlier_one(built):
    assert built.alias("contested@x.test")["canonical_alias"] == "by contact"


@given(
    *(visit(u=f"{letter} account", d="tied cookie") for letter in "aB"),
    *(visit(u=f"{letter} account", c=f"{letter} contact") for letter in "aB"),
    *(visit(e="tied@x.test", c=f"{letter} contact") for letter in "aB"),
    *(visit(c=f"{letter} name", d="named twice") for letter in "aB"),
)
def test_ties_go_by_byte_order_whatever_the_collation(built):
    assert built.aliases_of("B account") == {"B account", "B contact", "tied cookie", "tied@x.test"}
    assert built.alias("named twice")["canonical_alias"] == "B name"


@given(
    *(visit(u=account, e="flat@x.test") for account in ("flatmate 1", "flatmate 2")),
    # The phone's first link is to a crowded mailbox, which refuses it. So the phone is a person of its own.
    visit(e="flat@x.test", phone="+12025550177"),
    *(visit(day=2, c=f"caller {n}", phone="+12025550177") for n in range(6)),
    visit(day=3, phone="+12025550177", event="from the hall"),
    visit(None, e="flat@x.test", event="from the flat"),
)
def test_an_ambiguous_event_never_has_a_persons_id(built):
    assert built.alias("12025550177")["merged_id"] == alias_id("phone", "12025550177")
    assert built.owner("from the hall") == (None, "ambiguous")
    assert built.owner("from the flat") == ("flat@x.test", "ambiguous")
    persons = {row["merged_id"] for row in built.aliases}
    assert not [
        row for row in built.events if row["resolution"] == "ambiguous" and row["merged_id"] in persons
    ]


def test_the_solver_agrees(built):
    assert_equals_solver(built.project)


@pytest.mark.warehouses("duckdb")
def test_row_order_and_unrelated_people_change_no_answer(built, project):
    rows = {table: random.Random(0).sample(rows, len(rows)) for table, rows in ROWS.items()}
    rows["visits"] += [
        visit(day=-n, u=f"unrelated{n}", d=f"unrelated{n // 2}", event="extra") for n in range(50)
    ]
    again = build(project, rows)
    assert_same_rows(
        [row for row in again.aliases if "unrelated" not in row["alias"]], built.aliases, "aliases"
    )
    answers = [{name: row[name] for name in ("event_id", "merged_id")} for row in built.events]
    assert_same_rows([row for row in again.events if row["event_id"] != "extra"], answers, "events")
