"""A user's dbt project, with the package installed in it."""

import json
import secrets
import shutil
from contextlib import contextmanager
from itertools import compress
from operator import not_
from pathlib import Path

import yaml

from harness.dbt_process import Run, invoke, invoke_and_kill

PACKAGE_ROOT = Path(__file__).resolve().parents[2]
OVERRIDE_COLUMNS = ("action", "alias_type", "alias", "other_alias_type", "other_alias", "alias_id")


def copy_package(folder):
    """Copy what dbt reads of the package."""
    for name in ("analyses", "macros", "models", "seeds", "tests"):
        shutil.copytree(PACKAGE_ROOT / name, folder / name)
    for name in ("dbt_project.yml", "packages.yml"):
        shutil.copy(PACKAGE_ROOT / name, folder)


class Project:
    """Has schemas of its own, which leaving the `with` block drops.

    Its tables are the dbt source `raw`, so a setting names one as `source: [raw, <table>]`.
    """

    name = "consumer"

    def __init__(self, warehouse, path, packages=None, threads=1):
        self.warehouse = warehouse
        self.path = path
        self.schema = f"t_{secrets.token_hex(4)}"
        self.identity_schema = f"{self.schema}_identity"
        self.vars = {}
        # More keys for dbt_project.yml, such as `models`.
        self.config = {}
        # The rows that each source table was given, as dicts. The first so many of them have expired.
        self.data = {}
        self._expired = {}
        # For a table of which the package should hold other rows than those, the ones that it should.
        self.expected = {}
        # The alias_ids that an override erased at some time, and that none has restored since.
        self.erased = set()
        self._columns = {}
        output = {**warehouse.profile(self.schema), "threads": threads}
        self.write("profiles.yml", {self.name: {"target": "test", "outputs": {"test": output}}})
        self.write("packages.yml", {"packages": packages or [{"local": str(PACKAGE_ROOT)}]})
        self.dbt("deps")
        warehouse.create_schema(self.schema)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.warehouse.drop_schema(self.identity_schema)
        self.warehouse.drop_schema(self.schema)

    def write(self, name, content):
        """Write a file of the project: text as it is, anything else as YAML."""
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else yaml.safe_dump(content, sort_keys=False)
        file.write_text(text, encoding="utf-8")

    def create_table(self, table, columns, rows=()):
        """Create or replace a source table. `columns` maps names to keys of `Warehouse.types`."""
        with self.warehouse.held_open():
            self.warehouse.drop_table(self.schema, table)
            self.warehouse.create_table(self.schema, table, columns)
            self._declare(table, columns)
            self.append(table, rows)

    def create_table_as(self, table, select):
        self.warehouse.drop_table(self.schema, table)
        self.warehouse.execute(f"create table {self.source(table)} as {select}")
        self._declare(table, None)

    def append(self, table, rows):
        """A row is a tuple in column order, or a dict whose missing columns are null."""
        columns = self._columns[table]
        tuples = [tuple(map(row.get, columns)) if isinstance(row, dict) else row for row in rows]
        self.warehouse.append(self.schema, table, columns, tuples)
        self.data[table] += [dict(zip(columns, row, strict=True)) for row in tuples]

    def present(self, table):
        return self.data[table][self._expired[table] :]

    def edit(self, table, change):
        """Replace each row that the table still has by change(row), or delete it if that is None."""
        self._refill(table, [], list(filter(None, map(change, self.present(table)))))

    def expire(self, table, before, by="loaded_at"):
        """Delete the rows from before a time. They stay in `data`, as the package must keep them."""
        rows = self.present(table)
        is_old = [bool(row[by]) and row[by] < before for row in rows]
        self._refill(table, list(compress(rows, is_old)), list(compress(rows, map(not_, is_old))))

    def _refill(self, table, newly_expired, rows):
        expired = self.data[table][: self._expired[table]] + newly_expired
        self.create_table(table, self._columns[table], rows)
        self.data[table][:0] = expired
        self._expired[table] = len(expired)

    def set_overrides(self, rows):
        """Replace the rows of `identity_overrides`, which here is a model. They are dicts."""
        self.create_table("override_rows", dict.fromkeys(OVERRIDE_COLUMNS, "text"), rows)
        self.write(
            "models/overrides.sql",
            "{{ config(materialized='table') }} select * from {{ source('raw', 'override_rows') }}",
        )
        self.vars["identity_overrides"] = "overrides"

    def source(self, table):
        """The SQL name of a source table, or of one of the project's own models."""
        return self.warehouse.relation(self.schema, table)

    def output(self, model):
        """The SQL name of one of the package's tables."""
        return self.warehouse.relation(self.identity_schema, model)

    def rows(self, model):
        return self.warehouse.query(f"select * from {self.output(model)}")

    def analysis_rows(self, name, *options):
        (compiled,) = self.dbt("compile", "--select", name, *options).result
        return self.warehouse.query(compiled.node.compiled_code)

    def rows_by_table(self, models):
        with self.warehouse.held_open():
            return {model: self.rows(model) for model in models}

    def tables(self):
        """Every table and view that the package built, with its columns."""
        return self.warehouse.tables(self.identity_schema)

    @contextmanager
    def rolled_back(self, *models):
        """Leaving the block gives these tables of the package the rows that they had on entering it."""
        execute = self.warehouse.execute
        for model in models:
            execute(f"create table {self.source(model)} as select * from {self.output(model)}")
        try:
            yield
        finally:
            for model in models:
                execute(f"delete from {self.output(model)}")
                execute(f"insert into {self.output(model)} select * from {self.source(model)}")
                self.warehouse.drop_table(self.schema, model)

    def install(self, package):
        """Change to the package in another folder."""
        self.write("packages.yml", {"packages": [{"local": str(package)}]})
        self.dbt("deps")

    def dbt(self, *arguments, check=True, manifest=None) -> Run:
        """Run a dbt command in this process. It must succeed unless `check` is false.

        Given the `result` of an earlier `parse` as `manifest`, dbt does not parse.
        """
        self.save()
        try:
            run = invoke(self.path, arguments, manifest=manifest)
        finally:
            self.warehouse.release()
        assert run.success or not check, run.output
        self.warehouse.review(run)
        return run

    def build(self, *models, full_refresh=False, check=True) -> Run:
        """Build these models and all that they need, or with none everything. Runs no dbt tests."""
        selection = ["--select", *(f"+{model}" for model in models)] if models else []
        refresh = ["--full-refresh"] if full_refresh else []
        return self.dbt("build", "--exclude-resource-type=test", *selection, *refresh, check=check)

    def operate(self, macro, /, *, check=True, manifest=None, **arguments) -> Run:
        """Run a macro with `dbt run-operation`. Keywords other than those of `dbt` are its arguments."""
        return self.dbt(
            "run-operation", macro, "--args", json.dumps(arguments), check=check, manifest=manifest
        )

    def kill(self, *arguments, statement, containing="", model=""):
        """Run a dbt command and SIGKILL it just before its n-th statement that holds `containing`.

        With `model`, only that model's statements count. Returns false if the command finished with fewer.
        """
        self.save()
        # dbt's comment on each statement ends with the id of its node.
        parts = [containing, f'{model}"}} */'] if model else [containing]
        return invoke_and_kill(self.path, arguments, statement, parts)

    def save(self):
        """Write `vars` and `config` to dbt_project.yml, as each dbt command here does first."""
        project = {"name": self.name, "profile": self.name, "vars": self.vars}
        self.write("dbt_project.yml", project | self.config)

    def _declare(self, table, columns):
        self._columns[table] = columns
        self.data[table], self._expired[table] = [], 0
        tables = [{"name": name} for name in self._columns]
        self.write("models/raw.yml", {"sources": [{"name": "raw", "schema": self.schema, "tables": tables}]})
