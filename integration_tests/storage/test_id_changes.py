"""The history of ids, and the macro and the recipe for a sync that follow it."""

import re
from datetime import datetime
from types import SimpleNamespace

import pytest
from harness.recipes import blocks
from reference import alias_id

LOGINS = {"user_id": "text", "email": "text", "anonymous_id": "text", "seen": "timestamp"}
HISTORY = "int_identity__id_history"
NAMES = {}


def type_of(name):
    return "email" if "@" in name else "anonymous_id" if name.startswith("d-") else "user_id"


def id_of(name):
    alias_type = type_of(name)
    NAMES[alias_id(alias_type, name)] = name
    return alias_id(alias_type, name)


def login(*names, day=12):
    row = {"seen": datetime(2024, 1, day)}
    for name in names:
        id_of(name)
        row[type_of(name)] = name
    return row


def start(project, rows):
    project.create_table("logins", LOGINS, rows)
    identifiers = {name: name for name in LOGINS if name != "seen"}
    project.vars["identity_sources"] = [
        {"name": "logins", "source": ["raw", "logins"], "identifiers": identifiers, "timestamp": "seen"}
    ]


def changes_of(project):
    return sorted(
        (row["change_type"], NAMES[row["old_merged_id"]], NAMES.get(row["new_merged_id"]), row["alias_count"])
        for row in project.rows("identity__id_changes")
    )


KEPT = [login("same"), login("d-visitor"), login("d-laptop"), login("d-secret")]
RUNS = [
    [
        *KEPT,
        login("a@x.test", "d-a", day=1),
        login("b@x.test", "d-b", day=2),
        login("c@x.test", "d-c", day=1),
        login("c2@x.test", "d-c", day=2),
        login("left", "left@x.test"),
        login("closed", "d-closed"),
        login("bug", "d-1"),
        login("bug", "d-2"),
        login("parent", "d-family", day=1),
        login("child", "d-family", day=2),
    ],
    [
        *KEPT,
        login("new", "d-visitor"),
        login("secret", "d-secret"),
        login("a@x.test", "d-a", day=1),
        login("b@x.test", "d-b", day=2),
        login("b@x.test", "d-a", day=3),
        login("c@x.test", "d-c", day=1),
        login("c2@x.test", day=2),
        login("left@x.test"),
        login("d-1"),
        login("d-2"),
        login("child", "d-family", day=2),
        login("one", "d-laptop", day=1),
        login("two", "d-laptop", day=2),
    ],
]
RUNS.append([row for row in RUNS[1] if row.get("user_id") != "two"] + [login("back", "left@x.test")])
SECOND_RUN_CHANGES = [
    ("merged", "b@x.test", "a@x.test", 2),
    ("merged", "d-secret", "secret", 1),
    ("merged", "d-visitor", "new", 1),
    ("renamed", "left", "left@x.test", 1),
    ("retired", "closed", None, 2),
    ("split", "bug", "d-1", 1),
    ("split", "bug", "d-2", 1),
    ("split", "c@x.test", "c2@x.test", 1),
    ("split", "d-laptop", "one", 1),
    ("split", "parent", "child", 1),
]


class Tool:
    """A CRM that follows the manual's recipe for a sync."""

    def __init__(self, project):
        self.project, self.ids, self.last_sync = project, set(), datetime(2000, 1, 1)
        # After each sync, the names of those that it lacks or should not have.
        self.wrong = []

    def sync(self):
        project = self.project
        recipe = blocks("people.md", "Sync people to another tool")["sql"]
        recipe = re.sub(r"identity__\w+", lambda name: project.output(name[0]), recipe)
        recipe = recipe.replace(":last_sync", f"'{self.last_sync}'")
        merges, deletions, writes = recipe.split(";")[:3]
        for row in project.warehouse.query(merges):
            self.ids = {row["new_merged_id"] if it == row["old_merged_id"] else it for it in self.ids}
        # One record was made in the tool, and has no id.
        held = " union all ".join(f"select nullif('{it}', '') as merged_id" for it in ["", *self.ids])
        deleted = project.warehouse.query(deletions.replace("from synced_people", f"from ({held})"))
        for row in deleted:
            self.ids.remove(row["merged_id"])
        for row in project.warehouse.query(writes):
            self.ids.add(row["merged_id"])
            self.last_sync = max(self.last_sync, row["updated_at"])
        people = {row["merged_id"] for row in project.rows("identity__persons") if row["is_identified"]}
        self.wrong.append({NAMES[it] for it in self.ids ^ people})


@pytest.fixture(scope="module")
def story(new_project):
    """Three runs. The second is a full refresh, and the third erases `secret`."""
    project = new_project()
    start(project, RUNS[0])
    project.set_overrides([])
    project.create_table("saved", {"name": "text", "Old Id": "text"})
    project.append("saved", [(name, f" {alias_id.upper()}") for alias_id, name in NAMES.items()])
    project.append("saved", [("no id", None), ("stranger", "0" * 32)])
    project.write(
        "models/mapped.sql", "{{ identity_resolution.current_ids(source('raw', 'saved'), 'old id') }}"
    )
    project.config = {"models": {"consumer": {"mapped": {"+materialized": "table"}}}}
    changes, tool = [], Tool(project)
    for number, rows in enumerate(RUNS):
        project.create_table("logins", LOGINS, rows)
        if number == 2:
            project.set_overrides([{"action": "erase", "alias_id": id_of(n)} for n in ("secret", "d-secret")])
        project.build("identity__id_changes", "identity__persons", "mapped", full_refresh=number == 1)
        changes.append(changes_of(project))
        if project.warehouse.name == "duckdb":
            tool.sync()
    mapped = project.warehouse.query(f"select * from {project.source('mapped')}")
    return SimpleNamespace(project=project, changes=changes, mapped=mapped, tool=tool)


def test_the_first_build_has_no_changes(story):
    assert story.changes[0] == []


def test_each_kind_of_change_is_recorded_across_a_full_refresh(story):
    assert story.changes[1] == SECOND_RUN_CHANGES


def test_later_runs_add_to_the_history_and_an_erasure_takes_from_it(story):
    project, changes = story.project, story.changes
    kept = [change for change in SECOND_RUN_CHANGES if "secret" not in change]
    assert changes[2] == sorted([*kept, ("merged", "left@x.test", "back", 1), ("retired", "two", None, 1)])
    stored = str(project.rows(HISTORY))
    assert id_of("secret") not in stored
    assert id_of("d-secret") not in stored


@pytest.mark.parametrize(
    ("old", "current", "status"),
    [
        ("same", "same", "unchanged"),
        ("d-visitor", "new", "changed"),
        ("b@x.test", "a@x.test", "changed"),
        ("c@x.test", "c@x.test", "unchanged"),
        pytest.param("left", "back", "changed", id="gone, and its heir merged later"),
        pytest.param("d-laptop", None, "ambiguous", id="no longer shared"),
        pytest.param("parent", None, "unknown", id="only a shared device is left"),
        pytest.param("bug", None, "unknown", id="gone, and split among several"),
        ("closed", None, "unknown"),
        ("secret", None, "unknown"),
        ("stranger", None, "unknown"),
        ("no id", None, "unknown"),
    ],
)
def test_an_old_id_leads_to_its_person_or_to_nobody(story, old, current, status):
    (row,) = [row for row in story.mapped if row["name"] == old]
    assert (row["current_merged_id"], row["current_id_status"]) == (current and id_of(current), status)


@pytest.mark.warehouses("duckdb")
def test_a_synced_tool_has_just_the_people_after_splits_an_erasure_and_an_undo(story):
    project, tool = story.project, story.tool
    since = max(row["changed_at"] for row in project.rows("identity__id_changes"))
    project.operate("identity_undo", since=str(since))
    project.create_table("logins", LOGINS, RUNS[1])
    project.build("identity__id_changes", "identity__persons")
    assert id_of("back") in tool.ids
    tool.sync()
    assert tool.wrong == [set()] * 4


@pytest.mark.warehouses("duckdb")
def test_no_change_is_lost_or_doubled_by_dry_partial_killed_or_idle_runs(project):
    start(project, [login("d-1"), login("u2", "d-2")])
    project.build("identity__id_changes")
    project.append("logins", [login("u1", "d-1")])
    project.dbt("run", "--empty", "--full-refresh", "--select", "+identity__id_changes")
    assert changes_of(project) == []

    project.build("identity__user_aliases")
    assert project.kill("run", "--select", HISTORY, statement=1, containing="late_entries")
    project.dbt("run", "--select", HISTORY)
    project.dbt("run", "--full-refresh", "--select", HISTORY, "identity__id_changes")
    assert changes_of(project) == [("merged", "d-1", "u1", 1)]

    # As Spark's plain files are left by a run that dies in the middle of a swap.
    project.warehouse.execute(f"alter table {project.output(HISTORY)} rename to {HISTORY}__scratch_staged")
    project.dbt("run", "--select", HISTORY, "identity__id_changes")
    assert changes_of(project) == [("merged", "d-1", "u1", 1)]
