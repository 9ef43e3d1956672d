"""What becomes of a source's rows reaches the outputs. Each case is a source, so four runs serve all."""

from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import pytest
from harness.answers import Answers
from harness.compare import ALIASES, EVENTS, INVARIANT, SOLVED, assert_equals_solver
from harness.visits import COLUMNS, at, days_since, visit

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

CRM = {
    "contact_id": "text",
    "email": "text",
    "plan": "text",
    "seen_at": "timestamp",
    "loaded_at": "timestamp",
}
# The twelve oldest events are from before this.
EXPIRY = at("12:00", day=2)
EXPIRING = ("expired_resync", "bulk", "timeless")
CASES = (*EXPIRING, "deleted", "corrected", "in_place", "filtered", "halves", "retimed", "swapped")


def forty_events(name):
    """Ten a day, each on a cookie of its own, and every other one signed in."""
    rows = []
    for n in range(40):
        clock, day = f"{10 + n % 10}:00", 1 + n // 10
        account = f"{name} user {n}" if n % 2 else None
        rows.append(
            visit(clock, day, u=account, d=f"{name} {n}", event=f"{name} {n}", loaded_at=at(clock, day))
        )
    return rows


def number(row):
    return int(row["event_id"].split()[-1])


def create_sources(project):
    tables = {name: forty_events(name) for name in CASES}
    tables["bulk"] = [row | {"loaded_at": at(day=5)} for row in tables["bulk"]]
    tables["timeless"][0] |= {"seen_at": None}
    tables["filtered"][0] |= {"user_id": "filtered user 1", "contact_id": "filtered user 3", "url": "/test"}
    keys = {"timestamp": "seen_at", "loaded_at": "loaded_at"}
    sources = {}
    for name, rows in tables.items():
        project.create_table(
            name, COLUMNS | {"is_real": "boolean"}, [row | {"is_real": not row.get("url")} for row in rows]
        )
        identifiers = {"user_id": ["user_id", "contact_id"], "anonymous_id": "anonymous_id"}
        sources[name] = {"identifiers": identifiers, "events": True, "event_id": "event_id"}
        sources[name] |= {"expires_after_days": days_since(EXPIRY)} if name in EXPIRING else {}
    records = [(f"c{n}", f"c{n}@x.test", "free", at(day=n), at(day=20)) for n in range(1, 13)]
    project.create_table("crm", CRM, records)
    sources["crm"] = {
        "identifiers": {"contact_id": "contact_id", "email": "email"},
        "traits": {"plan": "plan"},
    }
    project.vars["identity_sources"] = [
        {"name": name, "source": ["raw", name], **keys, **source} for name, source in sources.items()
    ]


def change_sources(project):
    def resynced(row):
        return row | {"loaded_at": at(day=30)}

    def among_the_oldest(change):
        return lambda row: change(row) if number(row) < 5 else row

    project.edit("deleted", among_the_oldest(lambda row: None))
    project.edit("corrected", among_the_oldest(lambda row: resynced(row) | {"user_id": "corrected"}))
    project.edit("halves", lambda row: resynced(row) if number(row) < 20 else row)
    project.edit("retimed", lambda row: resynced(row) | {"seen_at": row["seen_at"] + timedelta(hours=17)})
    for name in EXPIRING:
        project.expire(name, before=EXPIRY, by="seen_at")
    project.edit("expired_resync", resynced)
    landed = {"event_id": "swapped 99", "anonymous_id": "swapped 99", "loaded_at": at("12:30")}
    project.edit("swapped", lambda row: row | landed if number(row) == 2 else row)
    changes = {"c2": {"email": "new@x.test"}, "c3": {"plan": "pro"}}
    project.edit(
        "crm",
        lambda row: None if row["contact_id"] == "c1" else resynced(row) | changes.get(row["contact_id"], {}),
    )


@pytest.fixture(scope="module")
def runs(new_project):
    def build(**options):
        project.build(*SOLVED, "identity__persons", "identity__id_changes", **options)
        assert_equals_solver(project)
        answers = Answers(project)
        answers.counts = Counter(row["source_name"] for row in answers.events)
        answers.plans = {row["canonical_alias"]: row["plan"] for row in project.rows("identity__persons")}
        answers.changes = project.rows("identity__id_changes")
        assert project.dbt("test", "--select", INVARIANT).statuses[INVARIANT] == "pass"
        return answers

    project = new_project()
    create_sources(project)
    first = build()
    change_sources(project)
    changed = build()
    project.edit("halves", lambda row: row | {"loaded_at": at(day=31)} if number(row) >= 20 else row)
    settled = build()
    project.edit("in_place", lambda row: row | {"user_id": "edited"} if number(row) < 5 else row)
    (filtered,) = (source for source in project.vars["identity_sources"] if source["name"] == "filtered")
    filtered["where"] = "is_real"
    return SimpleNamespace(
        project=project, first=first, changed=changed, settled=settled, last=build(full_refresh=True)
    )


def test_the_oldest_rows_go_when_they_are_deleted(runs):
    assert runs.changed.counts["deleted"] == 35
    assert not runs.changed.has_alias("deleted user 1")


def test_the_oldest_rows_change_when_they_are_corrected(runs):
    assert {runs.changed.event(f"corrected {n}")["account_id"] for n in range(5)} == {"corrected"}
    assert {runs.last.event(f"in_place {n}")["account_id"] for n in range(5)} == {"edited"}


def test_a_where_that_leaves_out_the_oldest_row_splits_the_accounts_that_it_fused(runs):
    accounts = ["filtered user 1", "filtered user 3"]
    assert (runs.settled.count_people(accounts), runs.last.count_people(accounts)) == (1, 2)


@pytest.mark.parametrize("case", ["halves", "retimed", "expired_resync"])
def test_a_re_sync_doubles_no_event(runs, case):
    assert [run.counts[case] for run in (runs.changed, runs.settled, runs.last)] == [40] * 3


def test_a_re_synced_crm_shows_a_deletion_a_new_email_and_a_new_plan(runs):
    assert not runs.changed.has_alias("c1")
    assert runs.changed.aliases_of("c2") == {"c2", "new@x.test"}
    assert runs.changed.plans["c3@x.test"] == "pro"


@pytest.mark.parametrize("case", ["bulk", "timeless"])
def test_rows_that_expire_by_their_own_time_are_kept_and_retire_nobody(runs, case):
    assert runs.changed.counts[case] == runs.last.counts[case] == 40
    theirs = {row["merged_id"] for row in runs.first.aliases if row["alias"].startswith(case)}
    assert not theirs & {row["old_merged_id"] for row in runs.last.changes}


def test_a_row_that_leaves_an_old_load_day_as_another_lands_on_it_shows(runs):
    assert runs.changed.has_alias("swapped 99") and not runs.changed.has_alias("swapped 2")


def test_a_visitor_who_leaves_is_not_logged_as_retired(runs):
    names = {row["alias_id"]: row["alias"] for row in runs.first.aliases}
    retired = {names[row["old_merged_id"]] for row in runs.changed.changes if row["change_type"] == "retired"}
    assert {name for name in retired if name.startswith("deleted")} == {"deleted user 1", "deleted user 3"}


@pytest.mark.parametrize("event", ["halves 7", "bulk 39", "bulk 20"])
@pytest.mark.parametrize(
    "damage", ["delete from {0} where {1}", "insert into {0} select * from {0} where {1}"]
)
def test_the_invariant_fails_if_the_stored_events_agree_with_each_other_and_not_with_the_source(
    runs, event, damage
):
    project, execute = runs.project, runs.project.warehouse.execute
    facts, values = "int_identity__facts", "int_identity__day_values"
    ((key,),) = execute(f"select set_key from {project.output(facts)} where event_id = '{event}'")[1]
    with project.rolled_back(facts, values):
        for model in (facts, values):
            execute(damage.format(project.output(model), f"set_key = {key}"))
        assert project.dbt("test", "--select", INVARIANT, check=False).statuses[INVARIANT] == "fail"


def test_a_row_that_comes_for_a_date_that_has_expired_is_left_out_with_a_warning(runs):
    runs.project.append(
        "bulk", [visit(day=2, d="too late", event=f"late {n}", loaded_at=at(day=31)) for n in range(3)]
    )
    runs.project.build(EVENTS)
    assert "too late" not in {row["alias"] for row in runs.project.rows(ALIASES)}
    assert runs.project.dbt("test", "--select", INVARIANT).statuses[INVARIANT] == "warn"
