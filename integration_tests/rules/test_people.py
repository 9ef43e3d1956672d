"""Who is one person on data as shops have it. Default rules, and one build for all."""

from datetime import datetime, timedelta

import pytest
from harness.answers import Answers
from harness.compare import LINKS, REJECTED, SOLVED, assert_equals_solver
from harness.visits import SharedRows, add_visits, at, visit
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

ROWS = SharedRows()
given = ROWS.given
YEARS_AHEAD = datetime.now() + timedelta(days=4 * 365)
ORDER = dict.fromkeys(("user_id", "app_id", "customer_id", "email", "phone", "country"), "text")


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    add_visits(project, ROWS["visits"], traits={"last_url": "url"})
    identifiers = {name: name for name in ORDER if name != "country"}
    for name, keys in {
        "orders": {},
        "brand_a": {"namespace": "a", "phone_region": "GB"},
        "brand_b": {"namespace": "b", "phone_region": "country"},
    }.items():
        project.create_table(name, ORDER, ROWS[name])
        source = {"name": name, "source": ["raw", name], "identifiers": identifiers}
        project.vars["identity_sources"].append(source | keys)
    project.vars |= {
        "identity_identifiers": [{"name": "app_id", "kind": "account"}],
        "identity_phone_region": "US",
    }
    project.write(
        "models/stitched.sql",
        "{{ identity_resolution.stitch(source('raw', 'brand_b'), {'user_id': 'user_id'}, namespace='b') }}",
    )
    project.build(*SOLVED, "identity__persons", "stitched")
    return Answers(project)


def link(built, alias, other):
    (row,) = (
        row for row in built.project.rows(LINKS) if (row["alias"], row["other_alias"]) == (alias, other)
    )
    return row["outcome"], row["evidence"]


def reason(built, alias):
    return [row["reason"] for row in built.project.rows(REJECTED) if row["alias"] == alias]


@given(
    visit(day=1, d="giver's", u="giver", e="giver@x.test"),
    visit(day=2, d="giver's", e="friend@y.test"),
    visit(day=3, d="friend's", e="friend@y.test", event="friend"),
)
def test_a_gift_order_does_not_join_its_recipient(built):
    assert built.owner("friend") == ("friend@y.test", "direct")
    assert link(built, "friend@y.test", "giver's") == ("no_evidence", None)


@given(*(visit(day=n, d="sofa", e=e) for n, e in enumerate(["her@x.test", "him@y.test", "her@x.test"])))
def test_two_who_take_turns_share_a_device(built):
    assert built.count_people(["her@x.test", "him@y.test"]) == 2
    assert [person for *_, person in built.windows("sofa")] == ["her@x.test", "him@y.test", "her@x.test"]


@given(*(visit(day=n, d="till", e=f"served{n}@x.test") for n in range(5)))
def test_a_member_of_staff_joins_no_customers(built):
    assert built.count_people(f"served{n}@x.test" for n in range(5)) == 5


@given(visit(day=1, d="mover's", e="before@x.test"), visit(day=30, d="mover's", e="after@y.test"))
def test_a_new_address_takes_over_from_one_that_is_never_seen_again(built):
    assert built.aliases_of("mover's") == {"mover's", "before@x.test", "after@y.test"}
    assert link(built, "after@y.test", "mover's") == ("used", "hand_over")


@given(
    *(
        visit(day=day, d=f"reader{n}", e=e)
        for n in range(3)
        for day, e in [(1, f"r{n}@x.test"), (9, "mailed@x.test")]
    )
)
def test_a_link_that_was_mailed_to_everybody_takes_over_from_nobody(built):
    assert built.count_people(["mailed@x.test", *(f"r{n}@x.test" for n in range(3))]) == 4


LATER_ADDRESSES = [
    ("mary.stone@x.test", "peterwood@y.test", 2),
    ("anna.marsh@x.test", "tom.marsh@y.test", 2),
    ("helen.brook@x.test", "helen.west@y.test", 1),
    ("maria.field7@x.test", "mfield88@y.test", 1),
    ("rosalindkerr@gmail.com", "rosalind.ames@y.test", 1),
]


@given(
    *(
        visit(day=day, d=f"{cookie} of {first}", e=email)
        for first, second, _ in LATER_ADDRESSES
        for day, cookie, email in [(1, "one", first), (20, "one", second), (30, "another", second)]
    )
)
@pytest.mark.parametrize(("first", "second", "people"), LATER_ADDRESSES)
def test_an_address_that_is_known_elsewhere_takes_over_only_from_a_related_one(built, first, second, people):
    assert built.count_people([first, second]) == people


MINUTE = 1 / (24 * 60)
HAND_OVERS = [
    ("alice.wong@one.test", "bob.diaz@two.test", 3 * MINUTE, 2),
    ("alice.wang@one.test", "bob.dias@two.test", 35, 2),
    ("paul.rey@one.test", "paula.rey@two.test", 35, 2),
    ("tkovacs@one.test", "mjones71@two.test", 400, 2),
    ("mario.neri@one.test", "maria.neri@two.test", 35, 2),
    ("jo@one.test", "al@two.test", 35, 2),
    ("иван@one.test", "ольга@two.test", 35, 2),
    ("old@a.test", "new@b.test", 21, 1),
    ("old@c.test", "new@d.test", 5 * MINUTE, 2),
    ("p@c.test", "q@d.test", 0.9, 2),
    ("my.personal@e.test", "ines.faro@f.test", 21, 1),
    *((f"{role}@first.test", f"{role}@second.test", 35, 2) for role in ("info", "devops", "procurement")),
    ("accounts.payable@first.test", "accounts-payable@second.test", 35, 2),
    ("sales.uk@first.test", "sales.uk@second.test", 35, 2),
    ("acme.billing@first.test", "acme.billing2@second.test", 35, 2),
    ("office@first.test", "x@second.test", 35, 2),
    ("dev.patel@first.test", "dev.patel@second.test", 3 * MINUTE, 1),
]


@given(
    *(
        visit(day=day, d=f"from {first}", e=email)
        for first, second, days, _ in HAND_OVERS
        for day, email in [(1, first), (1 + days, second)]
    )
)
@pytest.mark.parametrize(("first", "second", "days", "people"), HAND_OVERS)
def test_a_hand_over_looks_like_a_change_of_address(built, first, second, days, people):
    assert built.count_people([first, second]) == people


UNREAD = ["auto-communication", "non-rispondere", "ne_pas_repondre", "shop-no-reply", "DoNotReply.uk", "etsy"]


@given(orders=[{"customer_id": f"{it} {n}", "email": f"{it}@market.test"} for it in UNREAD for n in range(8)])
@pytest.mark.parametrize("mailbox", UNREAD)
def test_a_mailbox_that_nobody_reads_joins_no_buyers(built, mailbox):
    assert built.count_people(f"{mailbox} {n}" for n in range(8)) == 8


MAILBOXES = [
    ("john.doe@gmail.test", "john.doe@work.test", 1),
    ("marguerite@x.test", "margeurite@x.test", 1),
    ("jo.bloggs+shop@x.test", "joblogs@y.test", 1),
    ("john.doyle@work.test", "john_doyle82@x.test", 1),
    ("mary.keane@work.test", "mkeane@x.test", 1),
    ("john.walsh@x.test", "jane.walsh@x.test", 2),
    ("jbrennan58@x.test", "j.brennan91@x.test", 2),
    ("mia.lopez@x.test", "maria.lopez@y.test", 2),
    ("info@one.test", "info@other.test", 2),
    ("jsmith@x.test", "msmith@x.test", 2),
    ("player1@x.test", "player2@x.test", 2),
]


@given(*(visit(day=n, d=f"of {pair[0]}", e=pair[n % 2]) for pair in MAILBOXES for n in range(3)))
@pytest.mark.parametrize(("one", "other", "people"), MAILBOXES)
def test_like_mailboxes_on_a_device_are_one_person_in_any_order(built, one, other, people):
    assert built.count_people([one, other]) == people


@given(
    orders=[
        {"customer_id": "in store", "phone": "(202) 555-0141"},
        {"email": "online@x.test", "phone": "+1 202 555 0141"},
        *({"email": f"{name}@home.test", "phone": "202 555 0142"} for name in ("wife", "husband")),
    ]
)
def test_a_phone_joins_a_record_that_has_no_email_but_not_two_that_have(built):
    assert built.count_people(["in store", "online@x.test"]) == 1
    assert built.count_people(["wife@home.test", "husband@home.test"]) == 2


@given(
    visit(day=1, d="shop laptop", u="login 1", e="login1@x.test"),
    visit(day=2, d="shop laptop", u="login 2"),
    orders=[{"app_id": "app login", "email": "login1@x.test"}],
)
def test_a_person_may_have_one_login_of_each_type(built):
    assert built.count_people(["login 1", "login 2"]) == 2
    assert built.count_people(["login 1", "app login"]) == 1


@given(
    brand_a=[
        {"user_id": "7", "email": "seven@a.test"},
        {"user_id": "8", "phone": "07700 900123", "email": "both@x.test"},
    ],
    brand_b=[
        {"user_id": "7", "email": "seven@b.test"},
        {"user_id": "9", "email": "both@x.test"},
        {"customer_id": "by phone", "phone": "07700 900123", "country": "gb"},
    ],
)
def test_a_namespace_keeps_ids_apart_while_emails_and_phones_join(built):
    assert built.count_people(["seven@a.test", "seven@b.test"]) == 2
    assert built.count_people(["8", "9", "by phone"]) == 1
    assert built.alias("seven@b.test")["merged_id"] == alias_id("b.user_id", "7")
    rows = built.project.warehouse.query(
        f"select * from {built.project.source('stitched')} where user_id = '9'"
    )
    assert [row["merged_id"] for row in rows] == [built.alias("8")["merged_id"]]


@given(*(visit(u="not_known_till_later", d=f"jar{n}", e=f"jar{n}@x.test") for n in range(20)))
def test_an_unlisted_placeholder_is_caught_by_its_effect(built):
    assert built.count_people(f"jar{n}@x.test" for n in range(20)) == 20
    assert reason(built, "not_known_till_later") == ["too_common"]


@given(
    *(
        visit(u="generous", d=f"generous{n % 2}", phone=f"202 555 02{n:02}", event=f"gift{n}")
        for n in range(15)
    )
)
def test_many_recipients_from_few_devices_leave_an_account_whole(built):
    assert {built.owner(f"gift{n}") for n in range(15)} == {("generous", "direct")}


@given(orders=[{"customer_id": f"guest order {n}", "email": "regular@x.test"} for n in range(12)])
def test_a_guest_may_have_many_record_ids(built):
    assert len(built.aliases_of("regular@x.test")) == 13


@given(
    visit(day=1, d="echoed", u="echoed", event="echo"),
    visit(day=2, d="echoed", u="real"),
    visit(day=1, u="early@x.test", e="early@x.test", event="by email"),
    visit(day=2, u="real too", e="early@x.test"),
)
def test_a_user_id_that_only_repeats_a_cookie_or_email_is_no_second_account(built):
    assert [built.event(name)["account_id"] for name in ("echo", "by email")] == ["real", "real too"]
    assert reason(built, "echoed") == ["echo"]


@given(
    visit(day=1, d="first jar", u="uid"),
    visit(day=2, d="uid", u="uid"),
    visit(day=3, d="uid", event="as uid"),
)
def test_a_cookie_that_repeats_a_real_user_id_is_theirs(built):
    assert built.event("as uid")["account_id"] == "uid"


@given(
    visit(u="time traveller", d="clockless", url="/future") | {"seen_at": YEARS_AHEAD},
    visit(day=1, u="time traveller", d="clockless", url="/past"),
    visit(day=2, u="successor", d="clockless"),
)
def test_a_row_from_the_future_freezes_no_trait_and_no_holder(built):
    (person,) = (
        row for row in built.project.rows("identity__persons") if row["account_id"] == "time traveller"
    )
    assert (person["last_url"], person["last_seen_at"]) == ("/past", at(day=1))
    assert built.windows("clockless")[-1][2] == "successor"


@given(
    visit(day=1, e="j.roe+shop@gmail.com", d='"quoted"', event="quoted"),
    visit(day=2, e="jroe@gmail.com"),
    visit(day=3, d="quoted", event="bare"),
)
def test_each_spelling_keeps_its_row_and_the_first_names_them_all(built):
    assert built.aliases_of("jroe@gmail.com") == {
        "j.roe+shop@gmail.com",
        "jroe@gmail.com",
        '"quoted"',
        "quoted",
    }
    assert built.owner("bare") == ("j.roe+shop@gmail.com", "stitched")
    assert built.event("bare")["device_alias_id"] == built.event("quoted")["device_alias_id"]


def test_the_solver_agrees(built):
    assert_equals_solver(built.project)
