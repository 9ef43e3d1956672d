"""The package as a guest in someone else's project."""

import re
import shutil
import subprocess
import sys
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
import yaml
from harness import PACKAGE_ROOT, Project
from harness.compare import ALIASES, assert_equals_solver
from harness.ten_days import contents
from harness.visits import add_visits, visit

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

# Untidy but ordinary: a repeated event id, a shared device, a placeholder, no time, no alias.
VISITS = [
    visit("10:00", u="ann", e="Ann@x.test", d="laptop", event="1"),
    visit("10:00", u="ann", e="Ann@x.test", d="laptop", event="1"),
    visit("14:00", u="bob", d="laptop", event="2"),
    visit("15:00", u="null", d="laptop"),
    visit(None, d="phone"),
    visit("16:00"),
]
WRITE = re.compile(
    r"^\s*(create|drop|alter|insert|delete|update|merge|truncate)\b", re.IGNORECASE | re.MULTILINE
)
SQLFLUFF_RENDER = """
from pathlib import Path
from sqlfluff.core import FluffConfig, Linter

config = FluffConfig(
    {"core": {"dialect": "duckdb", "templater": "dbt"}, "templater": {"dbt": {"profiles_dir": "."}}}
)
linter = Linter(config=config)
for model in Path("models").rglob("*.sql"):
    if linter.render_string(model.read_text(), str(model), config, "utf-8").templated_variants:
        print("rendered", model.stem)
"""


@pytest.fixture
def package_copy(tmp_path):
    """What a release holds: the checkout without its tools and by-products."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "demo", "dist", "target", "logs", "dbt_packages")
    # Named as in a forge's archive. dbt 1.10.8 deletes an unpacked folder that has the package's own name.
    return shutil.copytree(PACKAGE_ROOT, tmp_path / "release" / "identity_resolution-main", ignore=ignored)


@pytest.fixture
def by_git(package_copy):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--message=Release"], ["branch", "release"]):
        subprocess.run(["git", *author, *command], cwd=package_copy, check=True, capture_output=True)
    return {"git": package_copy.as_uri(), "revision": "release"}


@pytest.fixture
def by_tarball(package_copy, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    shutil.make_archive(tmp_path / "package", "gztar", package_copy.parent, package_copy.name)
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever).start()
        yield {
            "tarball": f"http://127.0.0.1:{server.server_port}/package.tar.gz",
            "name": "identity_resolution",
        }
        server.shutdown()


def test_it_builds_under_warn_error_and_compiling_writes_nothing(warehouse, tmp_path):
    def assert_writes_nothing(*command):
        before = contents(project)
        run = project.dbt(*command, "--warn-error")
        assert not [sql for sql in run.statements if WRITE.search(sql)]
        assert contents(project) == before

    with Project(warehouse, tmp_path, threads=4) as project:
        add_visits(project, VISITS, loaded_at="loaded_at")
        project.write("models/staged.sql", "select * from {{ source('raw', 'visits') }}")
        (source,) = project.vars["identity_sources"]
        source["model"] = "staged"
        del source["source"]
        project.set_overrides([])
        project.vars["identity_as_of"] = "2024-01-02"
        assert_writes_nothing("compile")
        run = project.dbt("build", "--warn-error")
        assert set(run.statuses.values()) == {"success", "pass"}
        assert_equals_solver(project)
        project.append("visits", [visit(u="new", d="new")])
        assert_writes_nothing("docs", "generate")


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize("way", ["by_git", "by_tarball"])
def test_it_builds_from_a_release(warehouse, tmp_path, request, way):
    with Project(warehouse, tmp_path / "project", packages=[request.getfixturevalue(way)]) as project:
        add_visits(project, VISITS)
        project.build(ALIASES)
        assert_equals_solver(project, [ALIASES])


@pytest.mark.warehouses("duckdb")
@pytest.mark.slow
def test_sqlfluff_writes_nothing(project, package_copy):
    """sqlfluff reads only the root project's models, so here the package is the root."""
    add_visits(project, VISITS, loaded_at="loaded_at")
    project.build(ALIASES)
    project.append("visits", [visit(u="new", d="new")])
    before = contents(project)
    for name in ("profiles.yml", "models/raw.yml"):
        shutil.copy(project.path / name, package_copy / name)
    with (package_copy / "dbt_project.yml").open("a") as file:
        yaml.safe_dump({"profile": project.name, "vars": project.vars}, file)
    run = subprocess.run(
        [sys.executable, "-c", SQLFLUFF_RENDER], cwd=package_copy, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    assert "rendered int_identity__walks" in run.stdout
    assert contents(project) == before


def test_with_no_settings_the_host_builds_as_before(project):
    project.write("models/own.sql", "select 1 as id")
    # It is on by default from dbt 1.12.
    project.config = {"flags": {"validate_macro_args": True}}
    run = project.dbt("build", "--warn-error")
    assert run.statuses == {"own": "success"}
    assert project.tables() == {}
