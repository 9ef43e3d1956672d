"""Each figure of identity__accuracy against the truth of a generated shop, and a build with no accounts."""

import random
from collections import Counter, defaultdict
from datetime import timedelta
from itertools import count

import pytest
from harness.compare import LINKS, SOLVED, assert_same_outputs, outputs
from harness.match_cases import crowd
from harness.visits import at

COLUMNS = dict.fromkeys(
    ("user_id", "card", "email", "phone", "cookie", "first_name", "last_name", "street", "birth_date"), "text"
) | {"seen_at": "timestamp"}
KINDS = ("like_mailboxes", "one_name", "hand_over", "only_two", "first_names")
# How often the two sides of each kind of case are one person. No two are equal.
ONE_PERSON = dict(zip(KINDS, (0.95, 0.8, 0.6, 0.45, 0.7), strict=True)) | {"strong": 0.9, "weak": 0.3}


class Shop:
    """Has 40 cases of each kind. In three of four, both sides have signed in."""

    def __init__(self, seed):
        self.draw, self.numbers, self.names = random.Random(seed), count(), iter(crowd(2000, seed))
        self.rows, self.truth, self.hidden = [], defaultdict(list), []
        for kind, share in ONE_PERSON.items():
            for _ in range(40):
                self.add_case(kind, self.draw.random() < share)
        for _ in range(30):
            self.add_laptop()
        self.rows += [next(self.names) | {"card": f"card {next(self.numbers)}"} for _ in range(700)]

    def add_case(self, kind, is_one):
        n, named = next(self.numbers), next(self.names)
        first, last = named["first_name"], named["last_name"]
        cookie, phone = {"cookie": f"cookie {n}"}, {"phone": f"+1 202 555 {n + 1000}"}
        home = {"street": named["street"]}
        emails = {
            "like_mailboxes": (last, last),
            "one_name": (f"{first}.{last}", first[0] + last),
            "hand_over": (f"{first}.{last}", f"{first}.{last[::-1]}"),
        }.get(kind, (first, first + "x" * 5))
        sides = [{"email": f"{it}@{end}.test"} for it, end in zip(emails, "ab", strict=True)]
        shared = {"only_two": phone, "first_names": phone | {"first_name": first}}.get(kind, cookie)
        if kind == "only_two":
            sides[0] = {"card": f"card {n}"}
        if kind in ("strong", "weak"):
            shared = home | {
                "last_name": last,
                "birth_date": named["birth_date"] if kind == "strong" else None,
            }
            sides[0]["first_name"], sides[1]["first_name"] = first, first if kind == "strong" else first[0]
        users = [f"user {n}", f"user {n}" if is_one else f"user {n}b"]
        is_known = self.draw.random() < 0.75
        for side, user, day in zip(sides, users, (1, 21 if kind == "hand_over" else 1), strict=True):
            side["seen_at"] = at(day=day)
            self.rows.append(side | shared | ({"user_id": user} if is_known else {}))
        self.truth[kind].append((is_one, is_known))

    def add_laptop(self):
        """Two accounts take turns. The window of a hidden day is that of the last one shown."""
        n, holder, shown = next(self.numbers), 0, 0
        for day in range(1, 29):
            holder = 1 - holder if day > 1 and (day == 14 or self.draw.random() < 0.25) else holder
            for minutes in (0, 5):
                seen_at = at(day=day) + timedelta(minutes=minutes)
                self.rows.append(
                    {"user_id": f"user {n} {holder}", "cookie": f"laptop {n}", "seen_at": seen_at}
                )
            if day % 4:
                shown = holder
            else:
                self.hidden.append(holder == shown)


@pytest.fixture(scope="module")
def shop(seed):
    return Shop(seed)


@pytest.fixture(scope="module")
def built(new_project, shop):
    project = new_project()
    project.create_table("visits", COLUMNS, shop.rows)
    identifiers = {"user_id": "user_id", "customer_id": "card", "email": "email", "phone": "phone"}
    source = {"name": "visits", "source": ["raw", "visits"], "timestamp": "seen_at", "events": True}
    source |= {
        "identifiers": identifiers | {"anonymous_id": "cookie"},
        "match": {it: it for it in list(COLUMNS)[5:9]},
    }
    project.vars = {"identity_sources": [source], "identity_accuracy": True}
    project.build("identity__accuracy", *SOLVED)
    return project


@pytest.fixture(scope="module")
def figures(built):
    return {(row["rule"], row["band"]): row for row in built.rows("identity__accuracy")}


@pytest.mark.parametrize(
    ("kind", "key"),
    [
        *((it, (it, None)) for it in KINDS),
        ("strong", ("match", "20 and over")),
        ("weak", ("match", "7 to 11")),
    ],
)
def test_a_figure_counts_the_cases_that_accounts_can_check(shop, figures, kind, key):
    known = [is_one for is_one, is_known in shop.truth[kind] if is_known]
    assert (figures[key]["cases"], figures[key]["right_cases"]) == (len(known), sum(known))
    assert figures[key]["right_pct"] == pytest.approx(100 * sum(known) / len(known), abs=0.06)
    of_all = 100 * sum(is_one for is_one, _ in shop.truth[kind]) / 40
    assert figures[key]["low_pct"] <= of_all <= figures[key]["high_pct"]


def test_the_windows_are_tried_on_days_that_they_have_not_seen(shop, figures):
    row = figures["time_window", None]
    assert (row["cases"], row["right_cases"]) == (len(shop.hidden), sum(shop.hidden))


def test_the_interval_is_wilsons_and_a_rule_with_no_cases_has_none(figures):
    empty = figures["match", "4 to 6"]
    assert (empty["cases"], empty["right_pct"], empty["low_pct"]) == (0, None, None)
    for row in figures.values():
        for bound in (row["low_pct"] / 100, row["high_pct"] / 100) if row["cases"] else ():
            spread = (bound * (1 - bound) / row["cases"]) ** 0.5
            assert abs(row["right_cases"] / row["cases"] - bound) == pytest.approx(1.96 * spread, abs=0.005)


@pytest.mark.warehouses("duckdb")
def test_it_changes_no_output_and_says_what_a_build_without_accounts_does(built, figures):
    with_accuracy = outputs(built)
    built.vars["identity_accuracy"] = False
    built.build(*SOLVED)
    assert_same_outputs(with_accuracy, outputs(built))

    built.edit("visits", lambda row: row | {"user_id": None} if row["user_id"] else None)
    built.vars["identity_max_loss_pct"] = 100
    built.build(LINKS)
    bridged = Counter(link["evidence"] for link in built.rows(LINKS))
    assert [bridged[kind] for kind in KINDS] == [2 * figures[kind, None]["cases"] for kind in KINDS]
