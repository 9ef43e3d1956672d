"""Names and addresses match, near misses stay apart, and groups form. One build holds every case."""

from collections import defaultdict
from datetime import datetime

import pytest
from harness.documented import assert_columns_are_documented
from harness.match_cases import APART, FIELDS, SAME, crowd, record

COLUMNS = dict.fromkeys(("id", "user_id", "email", "phone", "cookie", "member", *FIELDS), "text")
IDENTIFIERS = {"customer_id": "id", "user_id": "user_id", "email": "email", "phone": "phone"}
SOURCES = [
    {
        "name": "customers",
        "source": ["raw", "customers"],
        "identifiers": IDENTIFIERS | {"anonymous_id": "cookie"},
        "timestamp": "at",
        "match": {field: field for field in (*FIELDS, "member")},
    },
    {
        "name": "leads",
        "source": ["raw", "leads"],
        "identifiers": {"contact_id": "id"},
        "match": {"full_name": "name", "birth_date": "born", "postcode": "zip", "order": "reference"},
    },
]
# In pairs, each in a postcode of its own. The first five pairs are one person each.
WHOLE_NAMES = [
    *("Nora Speke, MD", "Nora Speke", "李秀英", "李 秀英", "Ana Ruiz Soler", "Ana Ruiz"),
    *("Nguyen Thi Lan", "Thi Lan Nguyen", "Yates, Otis, III", "Otis Yates 3rd"),
    *("Lim Kai Ming", "Lim Kai Ling", "张伟", "张丽", "Tran Van Minh", "Tran Van Binh"),
]
OLD, NEW = datetime(2024, 1, 1), datetime(2025, 1, 1)
OTHERS = {
    "account 1": ("Greta|Fairlie||1 Acre Rd|10301", {"user_id": "g1"}),
    "account 2": ("Greta|Fairlee||1 Acre Rd|10301", {"user_id": "g2"}),
    "account guest": ("Greta|Fairlee||1 Acre Rd|10301", {}),
    "unlinked 1": ("Hamish|Gault||2 Bank Rd|10302", {}),
    "unlinked 2": ("Hamish|Gault||2 Bank Rd|10302", {}),
    "lead": ("Ines|van der Hoek|1975-06-30||10303", {}),
    "buyer": ("Jorge|Ibarra||4 Dale Rd|10304", {"email": "jorge@gmail.com"}),
    "gift": ("Kirsty|Jardine||5 Edge Rd|10305", {"email": "jorge@gmail.com"}),
    "recipient": ("Kirsty|Jardine||5 Edge Rd|10305", {}),
    "phone 1": ("Liz|Kerr", {"email": "ek@yahoo.co.uk", "phone": "+44 20 7946 0101"}),
    "phone 2": ("Elizabeth|Kerr", {"email": "lizzie@hotmail.fr", "phone": "+44 20 7946 0101"}),
    "home phone 1": ("Magnus|Lowe", {"email": "magnus@gmail.com", "phone": "+44 20 7946 0102"}),
    "home phone 2": ("Noor|Lowe", {"phone": "+44 20 7946 0102"}),
    "laptop 1": ("Orla|Munro", {"email": "orla@gmail.com", "cookie": "c1", "at": OLD}),
    "laptop 2": ("Piers|Munro", {"email": "piers@gmail.com", "cookie": "c1", "at": NEW}),
    "left": ("Quentin|Nairn|1970-07-07|6 Fell Rd|10306", {"at": OLD}),
    "left for": ("Quentin|Nairn|1970-07-07|7 Glen Rd|10307", {"at": NEW}),
    "stayed": ("Rhona|Ogilvie||6 Fell Road|10306", {}),
    "joined": ("Sunita|Nairn||7 GLEN ROAD|10307", {}),
    "apartment 1": ("Tariq|Pask||8 Hill Rd Apt 1|10308", {}),
    "apartment 2": ("Una|Rennie||8 Hill Rd Apt 2|10308", {}),
    "no flat 1": ("Vera|Stott||8 Hill Rd|10308", {}),
    "no flat 2": ("Wyn|Tull||8 Hill Rd|10308", {}),
    "suite 1": ("Abel|Usher||9 Isle Rd, Suite 200|10309", {"email": "abel@acme.com"}),
    "suite 2": ("Bea|Voss||9 Isle Rd, Suite 200|10309", {"email": "bea@Acme.com"}),
    "weak 1": ("X|Yelloly|1961-02", {}),
    "weak 2": ("Xavia|Yelloly|1961-02-20", {}),
    "member 1": ("Cyrus|Wray||1 Old Rd|10311|Ayr", {"member": "AB-123-456"}),
    "member moved": ("Cyrus|Wray||90 New St|70770|Rye", {"member": "ab 123456"}),
    "member initial": ("C.|Wray||5 Far Ln|80880|Ely", {"member": "AB123.456"}),
    "member's child": ("Dilys|Wray||1 Old Rd|10311|Ayr", {"member": "AB-123-456"}),
    "chris": ("Chris|Ebdon", {"email": "cebdon@x.test", "cookie": "c2", "at": OLD}),
    "gift for lisa": ("Chris|Ebdon", {"email": "sunny77@y.test", "cookie": "c2", "at": OLD}),
    "lisa": ("Lisa|Fenwick", {"email": "sunny77@y.test", "at": NEW}),
    "dara": ("Dara|Gedge||3 Kiln Rd|10312", {"email": "dara@x.test", "cookie": "c3", "at": OLD}),
    "gift for a stranger": (
        "Dara|Gedge||3 Kiln Rd|10312",
        {"email": "martin.hoy@y.test", "cookie": "c3", "at": OLD},
    ),
    "under 1": ("Wilma|Zabel", {}),
    "under 2": ("W|Zabel", {}),
    "name only 1": ("Yvonne|Zorn", {}),
    "name only 2": ("Yvonne|Zorn", {}),
} | {
    f"hall {name}": (f"{name}|{name}son||10 Jetty Rd|10310", {}) for name in ("Erik", "Lars", "Nils", "Sven")
}


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    rows = [row | {"id": f"crowd {n}"} for n, row in enumerate(crowd(1000))]
    for case, texts in (SAME | APART).items():
        rows += [record(text) | {"id": f"{case} {n}"} for n, text in enumerate(texts)]
    rows += [record(text) | more | {"id": name} for name, (text, more) in OTHERS.items()]
    project.create_table("customers", COLUMNS | {"at": "timestamp"}, rows)
    project.create_table(
        "leads",
        {"id": "text", "name": "text", "born": "date", "zip": "integer", "reference": "text"},
        [
            ("comma", "van der Hoek, Ines", "1975-06-30", None, None),
            ("plain", "Ms Ines van der Hoek", None, 10303, None),
            *((f"whole {n}", name, None, 10400 + n // 2, None) for n, name in enumerate(WHOLE_NAMES)),
            *((f"market {n}", "Amazon Marketplace", None, 10399, None) for n in range(8)),
            ("reference 1", "Zelda Amory", None, None, "R-901"),
            ("reference 2", "Zelda Amory", None, None, "r901"),
        ],
    )
    ends = {"alias": "unlinked 1", "other_alias": "unlinked 2"}
    project.set_overrides(
        [{"action": "unlink", "alias_type": "customer_id", "other_alias_type": "customer_id"} | ends]
    )
    project.vars["identity_sources"] = SOURCES
    project.vars["identity_review"] = True
    project.build(
        "identity__review",
        *(f"identity__{it}" for it in ("user_aliases", "rejected_aliases", "links", "persons", "households")),
    )
    return project


@pytest.fixture(scope="module")
def person(built):
    """Each record's row of identity__persons, by its id."""
    persons = {row["merged_id"]: row for row in built.rows("identity__persons")}
    return {row["alias"]: persons[row["merged_id"]] for row in built.rows("identity__user_aliases")}


@pytest.fixture(scope="module")
def links(built):
    return {(row["alias"], row["other_alias"]): row for row in built.rows("identity__links")}


def people(person, ids):
    return len({person[id]["merged_id"] for id in ids})


@pytest.mark.parametrize("case", SAME)
def test_spellings_of_one_person_match(person, case):
    assert people(person, [f"{case} {n}" for n in range(len(SAME[case]))]) == 1


@pytest.mark.parametrize("case", APART)
def test_near_misses_stay_apart(person, case):
    assert people(person, [f"{case} {n}" for n in range(len(APART[case]))]) == len(APART[case])


def test_strangers_stay_apart(person):
    assert people(person, [f"crowd {n}" for n in range(1000)]) == 1000


def test_full_names_and_further_fields_match_across_sources(person, links):
    assert people(person, ["lead", "comma", "plain"]) == 1
    assert links["comma", "lead"]["sources"] == "customers, leads"
    assert "order same +13" in links["reference 1", "reference 2"]["evidence"]


@pytest.mark.parametrize("n", range(0, len(WHOLE_NAMES), 2), ids=WHOLE_NAMES[::2])
def test_whole_names_match_in_any_order_or_script_unless_a_given_name_differs(person, n):
    assert people(person, [f"whole {n}", f"whole {n + 1}"]) == (1 if n < 10 else 2)


def test_a_marketplaces_name_is_nobodys(person):
    assert people(person, [f"market {n}" for n in range(8)]) == 8


def test_a_member_number_outweighs_a_move_or_an_initial_but_not_another_name(person):
    assert people(person, ["member 1", "member moved"]) == 1
    assert people(person, ["member 1", "member's child"]) == 2
    assert people(person, ["member 1", "member initial"]) == 1


def test_a_name_from_somebody_elses_order_is_no_evidence(person):
    assert people(person, ["chris", "lisa"]) == people(person, ["dara", "gift for a stranger"]) == 2


def test_a_link_shows_what_each_field_gave(built, links):
    link = links["nickname 0", "nickname 1"]
    evidence = (
        "first_name nickname +8, last_name same +9, address +10 (street same, postcode same), chance -10"
    )
    assert (link["outcome"], link["score"], link["evidence"]) == ("used", 17, evidence)
    output = built.dbt(
        "run-operation", "identity_explain", "--args", "{alias: 'customer_id:nickname 0'}"
    ).output
    assert f"a match in customers, with a score of 17; evidence: {evidence}" in output


def test_the_best_match_wins_and_two_accounts_never_fuse(person, links):
    assert person["account guest"]["account_id"] == "g2"
    assert links["g1", "g2"]["outcome"] == links["g1", "account guest"]["outcome"] == "different_accounts"


def test_unlink_removes_a_match(person, links):
    assert people(person, ["unlinked 1", "unlinked 2"]) == 2
    assert links["unlinked 1", "unlinked 2"]["outcome"] == "unlinked"


def test_a_gift_does_not_join_its_buyer_to_its_recipient(person):
    assert people(person, ["buyer", "recipient"]) == 2


def test_first_names_speak_for_and_against_a_bridge(person, links):
    assert people(person, ["phone 1", "phone 2"]) == 1
    assert "first_names" in {link["evidence"] for link in links.values()}
    assert people(person, ["home phone 1", "home phone 2"]) == 2
    assert people(person, ["laptop 1", "laptop 2"]) == 2


def test_the_review_has_pairs_on_both_sides_of_the_threshold(built, person):
    found = {
        tuple(sorted([row["alias"], row["other_alias"]])): (row["reason"], row["doubt"], row["action"])
        for row in built.rows("identity__review")
        if row["reason"].endswith("_match")
    }
    assert found["weak 1", "weak 2"] == ("weak_match", 15, "unlink")
    assert found["under 1", "under 2"] == ("near_match", 35, "link")
    assert found["name only 1", "name only 2"] == ("near_match", 45, "link")
    assert people(person, ["weak 1", "weak 2", "under 1", "under 2"]) == 3
    left_out = {"twins 0", "spouses 0", "junior 0", "unlinked 1", "g1", "nickname 0"}
    assert not left_out & {alias for pair in found for alias in pair}


def test_a_household_is_the_people_at_one_current_home(built, person):
    members = defaultdict(set)
    for id in [*OTHERS, "spouses 0", "spouses 1", "flatmates 0", "flatmates 1"]:
        members[person[id]["household_id"]].add(id)
    for expected in (
        {"spouses 0", "spouses 1"},
        {"flatmates 0", "flatmates 1"},
        {"left", "left for", "joined"},
        {"stayed"},
        {"apartment 1"},
    ):
        assert expected in members.values()
    assert members[None] >= {"no flat 1", "no flat 2", "suite 1", "suite 2", "hall Erik"}
    counts = {row["household_id"]: row["person_count"] for row in built.rows("identity__households")}
    assert counts[person["joined"]["household_id"]] == 2


def test_the_columns_of_a_household_are_documented(built):
    assert_columns_are_documented(built, "identity__households")
