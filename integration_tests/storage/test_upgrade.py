"""Tables that an earlier release built, with its own code, open whole."""

from contextlib import contextmanager

import pytest
from harness import PACKAGE_ROOT, Project
from harness.compare import ALIASES, EVENTS, assert_equals_solver, assert_same_rows, columns_holding
from harness.releases import FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4, checked_out
from harness.ten_days import add_ten_days, contents, day_of_visits
from harness.visits import at, days_since, visit
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

ERASED = [("user_id", "eve"), ("email", "eve@x.test"), ("anonymous_id", "eve 1")]
LOGINS = {"user_id": "text", "device_id": "text", "seen_at": "timestamp", "loaded_at": "timestamp"}
EXPIRY = at("12:15", day=8)


@contextmanager
def on_release(warehouse, folder, commit):
    with Project(
        warehouse, folder / "project", packages=[{"local": str(checked_out(commit, folder / "old"))}]
    ) as project:
        add_ten_days(project)
        yield project


def erase(project):
    project.set_overrides([{"action": "erase", "alias_id": alias_id(*alias)} for alias in ERASED])


def declare_expiry(project):
    for source in project.vars["identity_sources"]:
        source |= {"expires_after_days": days_since(EXPIRY)} if "loaded_at" in source else {}


def updates(project):
    return {row["merged_id"]: row.get("updated_at") for row in project.rows("identity__persons")}


@pytest.mark.parametrize("commit", [FORMAT_1, FORMAT_2], ids=["format 1", "format 2"])
def test_expired_rows_the_history_the_erasures_and_updated_at_survive_the_upgrade(
    warehouse, tmp_path, commit
):
    with on_release(warehouse, tmp_path, commit) as project:
        logins = [
            (name, "tablet", at(day=day), at(day=day)) for day, name in [(1, "ann"), (2, "bob"), (9, "cy")]
        ]
        logins += [(None, device, at(day=day), at(day=day)) for day, device in [(1, "lone"), (9, "signs in")]]
        project.create_table("logins", LOGINS, logins)
        identifiers = {"user_id": "user_id", "device_id": "device_id"}
        times = {"timestamp": "seen_at", "loaded_at": "loaded_at"}
        project.vars["identity_sources"].append(
            {"name": "logins", "source": ["raw", "logins"], "identifiers": identifiers, **times}
        )
        erase(project)
        project.build()
        project.append("visits", [visit(day=10, u="fay", e="lead1@x.test", loaded_at=at(day=10))])
        project.expire("visits", before=EXPIRY if commit == FORMAT_2 else at())
        project.build()
        changes, ids, updated = project.rows("identity__id_changes"), project.rows(ALIASES), updates(project)
        assert len(changes) == 1
        if commit == FORMAT_2:
            for name in (
                ALIASES,
                EVENTS,
                "identity__persons",
                "identity__links",
                "identity__mapping",
                "identity__id_changes",
            ):
                warehouse.execute(
                    f"create view {project.source(name)} as select * from {project.output(name)}"
                )
        views = warehouse.tables(project.schema).keys()

        for table in ("visits", "logins"):
            project.expire(table, before=EXPIRY)
        project.append("visits", day_of_visits(11))
        project.append("logins", [("di", "signs in", at(day=11), at(day=11))])
        project.erased = {row["alias_id"] for row in project.data["override_rows"]}
        project.set_overrides([])
        project.install(PACKAGE_ROOT)

        seeds = ("identity__placeholders", "identity__free_mailboxes", "identity__nicknames")
        stored = [name for name in project.tables() if name not in seeds]
        before = contents(project, *stored)
        run = project.dbt("build", check=False)
        assert not run.success and "give it expires_after_days" in run.output
        assert contents(project, *stored) == before

        declare_expiry(project)
        project.dbt("build")
        assert len(project.rows(EVENTS)) == 111
        assert_equals_solver(project)
        signed_in, *earlier = sorted(
            project.rows("identity__id_changes"), key=lambda row: row["changed_at"], reverse=True
        )
        assert signed_in["old_merged_id"] == alias_id("device_id", "signs in")
        assert_same_rows(earlier, changes, "the id changes")
        now = {row["alias_id"]: row["merged_id"] for row in project.rows(ALIASES)}
        # Her later cookies go now too.
        ids = [row for row in ids if not row["alias"].startswith("eve ")]
        assert [row["alias"] for row in ids if now[row["alias_id"]] != row["merged_id"]] == ["signs in"]
        persons = {row["canonical_alias"]: row for row in project.rows("identity__persons")}
        assert persons["ann"]["first_url"] == "/1"
        assert columns_holding(project, ["eve@x.test", *project.erased]) == set()
        assert not [
            name
            for name in project.tables()
            if name.endswith(("__state", "__changed", "__sets", "__tallies")) or "retired" in name
        ]
        if commit == FORMAT_2:
            moved = {
                name for name, row in persons.items() if row["updated_at"] != updated.get(row["merged_id"])
            }
            assert {name for name in moved if not name.startswith("eve")} == {"ann", "bob", "cy", "di"}
            assert warehouse.tables(project.schema).keys() == views

            project.install(tmp_path / "old")
            for source in project.vars["identity_sources"]:
                source.pop("expires_after_days", None)
            assert "format 4, by a later release" in project.build(check=False).output
            assert len(project.rows(EVENTS)) == 111


def test_the_erasures_and_kept_rows_of_format_3_survive_the_upgrade_and_a_new_namespace(warehouse, tmp_path):
    with on_release(warehouse, tmp_path, FORMAT_3) as project:
        declare_expiry(project)
        erase(project)
        project.vars["identity_sources"][0]["company"] = "url"
        project.build()
        project.expire("visits", before=EXPIRY)
        ids, updated = project.rows(ALIASES), updates(project)
        project.erased = {row["alias_id"] for row in project.data["override_rows"]}
        project.set_overrides([])

        project.install(PACKAGE_ROOT)
        project.dbt("build")
        assert_equals_solver(project)
        # Her later cookies go now too.
        assert_same_rows(project.rows(ALIASES), [row for row in ids if row["alias"][:4] != "eve "], ALIASES)
        # A person's company is part of the digest now, which moves those who have one.
        persons = project.rows("identity__persons")
        alone = {(row["merged_id"], row["updated_at"]) for row in persons if not row["company_id"]}
        assert alone and alone <= updated.items()
        assert {"/1", "/10"} <= {row["company"] for row in project.rows("identity__companies")}
        project.vars["identity_sources"][0]["namespace"] = "shop"
        project.build(ALIASES)
        assert "eve" not in {row["alias"] for row in project.rows(ALIASES)}


@pytest.mark.slow
def test_kept_rows_of_format_4_keep_their_keys_when_their_identifiers_come_again(warehouse, tmp_path):
    with on_release(warehouse, tmp_path, FORMAT_4) as project:
        declare_expiry(project)
        project.append("visits", [visit(day=1, d="back", u="gil", loaded_at=at(day=1))])
        project.build()
        project.expire("visits", before=EXPIRY)
        events, updated = project.rows(EVENTS), updates(project)

        project.install(PACKAGE_ROOT)
        project.dbt("build")
        assert_same_rows(project.rows(EVENTS), events, EVENTS)
        assert updates(project) == updated
        project.append("visits", [visit(day=11, d="back", u="gil", loaded_at=at(day=11))])
        project.build()
        assert_equals_solver(project)


@pytest.mark.slow
def test_an_event_that_expired_before_an_erasure_in_format_1_does_not_stay_pending(warehouse, tmp_path):
    with on_release(warehouse, tmp_path, FORMAT_1) as project:
        project.set_overrides([])
        project.build()
        project.expire("visits", before=at(day=2, clock="00:00"))
        erase(project)
        project.build()
        events = len(project.rows(EVENTS))

        project.install(PACKAGE_ROOT)
        declare_expiry(project)
        project.dbt("build")
        resolutions = [row["resolution"] for row in project.rows(EVENTS)]
        assert len(resolutions) == events and "pending" not in resolutions
