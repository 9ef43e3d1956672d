"""Puts generated tables into a fresh consumer project."""

import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb
import psycopg2
from harness import Project, open_warehouse
from harness.releases import RELEASES, checked_out

# The same for us and for the peers. Durability is on, as it is for users.
SERVER_SETTINGS = {
    "duckdb": {},
    "postgres": {
        "shared_buffers": "2GB",
        "work_mem": "256MB",
        "max_wal_size": "8GB",
        "jit": "off",
        "fsync": "on",
        "full_page_writes": "on",
    },
}


@contextmanager
def staged(database, make, tables, **settings):
    """Yields a project that has `tables` as sources, and what make(DuckDB connection) returned."""
    with (
        tempfile.TemporaryDirectory(prefix="identity-bench-") as name,
        open_warehouse(database, Path(name), **SERVER_SETTINGS[database], **settings) as warehouse,
        Project(warehouse, Path(name) / "project") as project,
    ):
        with duckdb.connect(Path(name) / "generated.duckdb") as generated:
            generated.execute("set enable_progress_bar = false")
            made = make(generated)
            for table in tables:
                _copy(generated, table, project, Path(name) / "rows.csv")
        yield project, made


@contextmanager
def on_release(project, version):
    """Another project on the same sources."""
    package = checked_out(RELEASES[version], project.path.parent / "release")
    with Project(project.warehouse, project.path.parent / "before", [{"local": str(package)}]) as before:
        share_models(project, before)
        before.vars = project.vars
        before.dbt("seed")
        yield before


def share_models(project, other):
    """With the declarations of its sources."""
    shutil.copytree(project.path / "models", other.path / "models", dirs_exist_ok=True)


def _copy(generated, table, project, file):
    columns = {name: kind for name, kind, *_ in generated.execute(f"describe {table}").fetchall()}
    project.create_table(table, columns)
    generated.execute(f"copy {table} to '{file}' (header false)")
    if project.warehouse.name == "duckdb":
        project.warehouse.execute(f"copy {project.source(table)} from '{file}' (auto_detect false)")
    else:
        with closing(psycopg2.connect(**project.warehouse.login)) as connection, file.open() as rows:
            connection.autocommit = True
            connection.cursor().copy_expert(f"copy {project.source(table)} from stdin csv", rows)
            connection.cursor().execute(f"vacuum analyze {project.source(table)}")
    file.unlink()


def one_row(project, sql):
    return project.warehouse.execute(sql)[1][0]
