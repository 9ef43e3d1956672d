"""The recipes for impersonation and for BI tools, and the one-column `company`."""

from datetime import datetime
from types import SimpleNamespace

import pytest
from harness.answers import Answers
from harness.compare import ALIASES, EVENTS, MAPPING
from harness.firms import MEMBERSHIPS
from harness.recipes import blocks, declare
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb")

COLUMNS = dict.fromkeys(["id", "user_id", "impersonator_id", "anonymous_id"], "text") | {
    "workspace_id": "integer",
    "happened_at": "timestamp",
}
NOON = datetime(2024, 1, 5, 12)
APP_EVENTS = [
    ("earlier", "ann", None, "laptop", 78, datetime(2024, 1, 1)),
    ("own", "ann", "", "laptop", 77, datetime(2024, 1, 2)),
    ("sign-in", "sam", None, "desk", None, datetime(2024, 1, 3)),
    ("as ann", "ann", "sam", "desk", 77, datetime(2024, 1, 4)),
    ("afterwards", None, None, "desk", 0, NOON),
    ("bob", "bob", None, "family", None, datetime(2024, 1, 1)),
    ("cy", "cy", None, "family", None, datetime(2024, 1, 2)),
    ("no time", None, None, "family", None, None),
    *[("copy", "bob", None, None, None, NOON)] * 2,
    *[("reused", user, None, None, None, NOON) for user in ("bob", "cy")],
    *[(None, None, None, "visitor", None, time) for time in (NOON, NOON, None, None)],
    (None, None, None, "other visitor", None, NOON),
]
CRM = [("dee", "dee@acme.com", "77"), ("eve", "eve@acme.com", "n/a"), ("fay", "fay@gmail.com", None)]


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    project.create_table("events", COLUMNS, APP_EVENTS)
    project.create_table("crm", dict.fromkeys(["id", "email", "firm"], "text"), CRM)
    declare(project, {"app": ["events"]})
    project.vars = blocks("recipes.md", "Give staff their own events")["vars"]
    project.vars["identity_sources"].append(
        {"name": "crm", "source": ["raw", "crm"], "namespace": "crm", "company": "firm"}
        | {"identifiers": {"contact_id": "id", "email": "email"}}
    )
    project.write("models/for_bi.sql", blocks("recipes.md", "Model the events in a BI tool")["sql"])
    project.build("for_bi", "identity__companies", MAPPING)
    return project


def test_staff_get_their_events_and_keep_their_browser_and_join_no_company(built):
    answers = Answers(built)
    assert [answers.owner(it)[0] for it in ("own", "as ann", "afterwards")] == ["ann", "sam", "sam"]
    assert answers.aliases_of("ann") == {"ann", "laptop"}
    assert not answers.alias("desk")["is_shared"]
    event = answers.event("as ann")
    assert (event["signed_in_as"], event["company_id"]) == ("ann", alias_id("company", "77"))
    assert event["merged_id"] not in {row["merged_id"] for row in built.rows(MEMBERSHIPS)}


def test_a_persons_company_is_their_latest_id_or_else_their_work_domain(built):
    name = {
        row["merged_id"]: row["alias"] for row in built.rows(ALIASES) if row["merged_id"] == row["alias_id"]
    }
    persons = built.rows("identity__persons")
    assert {name[row["merged_id"]]: row["company_id"] for row in persons if row["company_id"]} == {
        "ann": alias_id("company", "77"),
        "dee@acme.com": alias_id("crm.company", "77"),
        "eve@acme.com": alias_id("domain", "acme.com"),
    }
    assert sorted(tuple(row.values())[1:] for row in built.rows("identity__companies")) == [
        ("company", "77", 1),
        ("company", "78", 1),
        ("crm.company", "77", 1),
        ("domain", "acme.com", 1),
    ]


def test_the_join_for_bi_keeps_each_event_once_and_gives_an_ambiguous_one_its_alias(built):
    rows = built.warehouse.query(f"select * from {built.source('for_bi')}")
    assert len({row["event_key"] for row in rows} - {None}) == len(rows) == len(APP_EVENTS)
    assert [(row["person"], row["shared_alias"]) for row in rows if not row["person"]] == [(None, "family")]


def keyed(project):
    columns = ("event_key", "event_id", "event_timestamp", "device_alias_id", "signed_in_as")
    return {tuple(map(row.get, columns)) for row in project.rows(EVENTS)}


@pytest.fixture(scope="module")
def before_a_rebuild(built):
    before = SimpleNamespace(keys=keyed(built), persons=built.rows("identity__persons"))
    more = [(None, None, None, "a third visitor", None, NOON), ("claim", "ann", None, "visitor", None, NOON)]
    built.create_table("events", COLUMNS, more + APP_EVENTS[::-1])
    built.edit("crm", lambda row: row | {"firm": "77"})
    built.vars["identity_events_table"] = True
    built.build(EVENTS, "identity__persons", full_refresh=True)
    return before


def test_keys_outlast_a_rebuild_in_another_order_with_more_rows_and_a_merge(built, before_a_rebuild):
    assert before_a_rebuild.keys < keyed(built)
    assert len({key for key, *_ in keyed(built)}) == len(APP_EVENTS) + 2


def test_a_first_company_or_another_moves_updated_at(built, before_a_rebuild):
    newest = max(row["updated_at"] for row in before_a_rebuild.persons)
    moved = {row["canonical_alias"] for row in built.rows("identity__persons") if row["updated_at"] > newest}
    assert moved - {"ann", "a third visitor"} == {"eve@acme.com", "fay@gmail.com"}
