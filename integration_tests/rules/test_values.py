"""Values in columns as people really have them: any type, name and spelling. One build for all."""

from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pytest
from harness.answers import Answers
from harness.compare import REJECTED, SOLVED
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

AN_UUID = "123e4567-e89b-12d3-a456-426614174000"
# For each column type: what is stored, and the alias that it must give.
IDS = {
    "uuid": [(UUID(AN_UUID), AN_UUID)],
    "integer": [(42, "42"), (2**63 - 1, "9223372036854775807"), (-7, "-7")],
    "decimal": [(Decimal("42.0000"), "42"), (Decimal(1000), "1000"), (Decimal("9" * 33), "9" * 33)],
    "float": [(42.0, "42"), (1e15, "1" + "0" * 15), (2.0**53, "9007199254740992"), (1e20, "1" + "0" * 20)],
    "text": [("007", "007"), ("42.0", "42"), ("1e3", "1e3"), ("\t\N{NO-BREAK SPACE}a b\r\n ", "a b")],
}
NOON = datetime(2024, 3, 10, 12)
TIMES = {
    "timestamp": [
        (NOON, NOON),
        # This hour does not exist in the session's zone.
        (datetime(2024, 3, 10, 2, 30), datetime(2024, 3, 10, 2, 30)),
        (datetime(1970, 1, 1, microsecond=1), datetime(1970, 1, 1, microsecond=1)),
        *((unknown, None) for unknown in (None, datetime(1970, 1, 1), datetime(2200, 1, 1), "infinity")),
    ],
    "timestamptz": [
        (NOON.replace(tzinfo=UTC).astimezone(timezone(timedelta(hours=-8))), NOON),
        ("infinity", None),
        ("0001-01-01 00:00:00+00", None),
    ],
    "date": [(date(2024, 3, 10), datetime(2024, 3, 10)), (date(9999, 12, 31), None)],
    "text": [
        *((text, NOON) for text in ("2024-03-10 12:00:00", " 2024-03-10 12:00 ", "2024/03/10 12:00:00")),
        *((text, NOON) for text in ("2024-03-10T12:00:00Z", "2024-03-10T17:30:00.000+05:30")),
        *((text, NOON) for text in ("2024-03-10 17:00:00+05", "2024-03-10 12:00:00 UTC")),
        ("2024-03-10", datetime(2024, 3, 10)),
        ("", None),
    ],
}
PLACEHOLDERS = [
    *("0", "---", "0-0", "-1", "NULL", "None", "nil", "<nil>", "undefined", "NaN", "N/A", "na", "unknown"),
    *("anonymous", "anon", "Guest", "true", "false", "(not set)", "[object Object]", "[]", "{}"),
    *("'null'", '"undefined"', "\u201cnone\u201d"),
]
MAILBOXES = [
    f"{name}@x.test" for name in ("null", "none", "undefined", "unknown", "noemail", "noreply", "no-reply")
]
LOOK_ALIKES = ["nullable", "-10", "0.1", "guest1", "nana", "noreply@x.test"]
SOURCE_NAME = "O'Brien's \\ shop"


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    sources = project.vars["identity_sources"] = []

    def add(table, columns, rows, identifiers, **settings):
        project.create_table(table, columns, rows)
        sources.append({"name": table, "source": ["raw", table], "identifiers": identifiers, **settings})

    events = {"events": True, "timestamp": "seen_at", "event_id": "event_id"}
    for kind in dict.fromkeys([*IDS, *TIMES]):
        columns = {"event_id": "text", "id": kind if kind in IDS else "text"}
        columns["seen_at"] = kind if kind in TIMES else "timestamp"
        rows = [(f"{kind} id {n}", value, None) for n, (value, _) in enumerate(IDS.get(kind, []))]
        rows += [(f"{kind} time {n}", None, value) for n, (value, _) in enumerate(TIMES.get(kind, []))]
        add(f"{kind}_columns", columns, rows, {"user_id": "id"}, **events)

    rows = [{"cookie_id": value} for value in [*PLACEHOLDERS, *LOOK_ALIKES, "", " ", '""']]
    rows += [{"email": value} for value in [*MAILBOXES, "@x.test", "kim@", "Kim"]]
    rows += [{"phone": value} for value in ["+1 (555) 010-1", "12-34-56", "ask me", "(000) 000 0000"]]
    names = ("cookie_id", "email", "phone")
    add("spellings", dict.fromkeys(names, "text"), rows, {name: name for name in names})

    columns = dict.fromkeys(("user", "Email Address", "CookieId", "order", "Page Url", "group"), "text")
    row = ("odd user", "odd@x.test", "odd cookie", "odd event", "/odd", "odd group", NOON)
    project.create_table("odd_names", columns | {"Timestamp": "timestamp"}, [row])
    project.write("models/staged.sql", "select * from {{ source('raw', 'odd_names') }}")
    identifiers = {"user_id": "user", "email": '"Email Address"', "anonymous_id": "cookieid"}
    sources.append(
        {
            "name": SOURCE_NAME,
            "model": "staged",
            "events": True,
            "timestamp": "Timestamp",
            "event_id": "order",
        }
        | {
            "identifiers": identifiers | {"contact_id": "upper(\"group\") || '!'"},
            "columns": ["Page Url", "group"],
        }
    )
    project.write("models/inlined.sql", "{{ config(materialized='ephemeral') }} select 'inlined' as \"user\"")
    sources.append(
        {"name": "inlined", "model": [project.name, "inlined"], "identifiers": {"contact_id": "user"}}
    )
    project.build(*SOLVED)
    return Answers(project)


@pytest.mark.parametrize("kind", IDS)
def test_an_id_reads_as_its_digits_or_its_text(built, kind):
    found = [built.event(f"{kind} id {n}") for n in range(len(IDS[kind]))]
    assert [event["account_id"] for event in found] == [alias for _, alias in IDS[kind]]
    assert [event["merged_id"] for event in found] == [alias_id("user_id", alias) for _, alias in IDS[kind]]


@pytest.mark.parametrize("kind", TIMES)
def test_a_time_is_held_in_utc_or_is_unknown(built, kind):
    found = [built.event(f"{kind} time {n}") for n in range(len(TIMES[kind]))]
    assert [event["event_timestamp"] for event in found] == [time for _, time in TIMES[kind]]
    assert [event["event_date"] for event in found] == [time and time.date() for _, time in TIMES[kind]]


def test_placeholders_and_malformed_values_are_listed_and_empty_ones_are_not(built):
    expected = dict.fromkeys([*PLACEHOLDERS, *MAILBOXES, "0000000000"], "placeholder")
    expected |= dict.fromkeys(["@x.test", "kim@", "Kim", "12-34-56", "ask me"], "malformed")
    assert {row["alias"]: row["reason"] for row in built.project.rows(REJECTED)} == expected


def test_values_that_only_look_like_placeholders_are_kept(built):
    assert {row["alias"] for row in built.aliases if row["alias_type"] == "cookie_id"} == set(LOOK_ALIKES)
    assert [row["alias"] for row in built.aliases if row["alias_type"] == "phone"] == ["15550101"]


def test_quoted_mixed_case_and_reserved_names_and_expressions_work(built):
    assert built.aliases_of("odd user") == {"odd user", "odd@x.test", "odd cookie", "ODD GROUP!"}
    event = built.event("odd event")
    assert (event["source_name"], event["event_timestamp"]) == (SOURCE_NAME, NOON)
    assert (event["page_url"], event["group"]) == ("/odd", "odd group")


def test_a_passed_column_is_null_for_a_source_that_lacks_it(built):
    assert built.event("text id 0")["page_url"] is None


def test_an_ephemeral_model_can_be_a_source(built):
    assert built.has_alias("inlined")
