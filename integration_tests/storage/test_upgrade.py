"""Tables that an earlier release built, with its own code, open whole."""

import io
import subprocess
import tarfile

import pytest
from harness import PACKAGE_ROOT, Project
from harness.compare import ALIASES, EVENTS, assert_equals_solver, assert_same_rows, columns_holding
from harness.ten_days import add_ten_days, day_of_visits
from harness.visits import at, visit
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

RELEASES = [
    pytest.param("ccc5a64", id="0.2.0, format 1"),
    pytest.param("75a3361", id="0.3.0, format 2", marks=pytest.mark.warehouses("duckdb")),
]
ERASED = [("user_id", "eve"), ("email", "eve@x.test"), ("anonymous_id", "eve 1")]
LOGINS = {"user_id": "text", "device_id": "text", "seen_at": "timestamp", "loaded_at": "timestamp"}


@pytest.mark.parametrize("commit", RELEASES)
def test_the_history_the_erasures_and_expired_rows_survive_the_upgrade(warehouse, tmp_path, commit):
    archive = subprocess.run(["git", "archive", commit], cwd=PACKAGE_ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "old", filter="data")

    with Project(warehouse, tmp_path / "project", packages=[{"local": str(tmp_path / "old")}]) as project:
        add_ten_days(project)
        logins = [
            (name, "tablet", at(day=day), at(day=day)) for day, name in [(1, "ann"), (2, "bob"), (9, "cy")]
        ]
        project.create_table("logins", LOGINS, logins)
        identifiers = {"user_id": "user_id", "device_id": "device_id"}
        times = {"timestamp": "seen_at", "loaded_at": "loaded_at"}
        project.vars["identity_sources"].append(
            {"name": "logins", "source": ["raw", "logins"], "identifiers": identifiers, **times}
        )
        project.set_overrides([{"action": "erase", "alias_id": alias_id(*alias)} for alias in ERASED])
        project.build()
        project.append("visits", [visit(day=10, u="fay", e="lead1@x.test", loaded_at=at(day=10))])
        project.build()
        changes, ids = project.rows("identity__id_changes"), project.rows(ALIASES)
        assert len(changes) == 1

        for table in ("visits", "logins"):
            project.expire(table, before=at("12:15", day=8))
        project.append("visits", day_of_visits(11))
        project.erased = {row["alias_id"] for row in project.data["override_rows"]}
        project.set_overrides([])
        project.write("packages.yml", {"packages": [{"local": str(PACKAGE_ROOT)}]})
        project.dbt("deps")
        project.dbt("build")

        assert len(project.rows(EVENTS)) == 111
        assert_equals_solver(project)
        assert_same_rows(project.rows("identity__id_changes"), changes, "the id changes")
        now = {row["alias_id"]: row["merged_id"] for row in project.rows(ALIASES)}
        assert all(now[row["alias_id"]] == row["merged_id"] for row in ids)
        assert {
            row["first_url"] for row in project.rows("identity__persons") if row["account_id"] == "ann"
        } == {"/1"}
        assert columns_holding(project, ["eve@x.test", *project.erased]) == set()
        assert not [name for name in project.tables() if name.endswith(("__state", "__changed", "__sets"))]
