"""DuckDB in one file, which is open only during a statement or a dbt run."""

from contextlib import contextmanager

import duckdb
from dbt.adapters.duckdb.connections import DuckDBConnectionManager

from harness.warehouse import Warehouse


class DuckDB(Warehouse):
    name = "duckdb"
    row_version = "rowid"

    def __init__(self, path, settings):
        self.path = path
        self.settings = settings

    def profile(self, schema):
        return {"type": "duckdb", "path": str(self.path), "schema": schema, "settings": self.settings}

    def held_open(self):
        # A vacuum would renumber the rows, whose rowid some tests watch.
        return duckdb.connect(self.path, config={"max_vacuum_tasks": 0})

    def execute(self, sql):
        with self.held_open() as connection:
            cursor = connection.execute(sql)
            return [column[0] for column in cursor.description], cursor.fetchall()

    def release(self):
        DuckDBConnectionManager.close_all_connections()


@contextmanager
def serve(folder, **settings):
    """`settings` are DuckDB's, for dbt's sessions. The default zone exposes SQL that depends on it."""
    yield DuckDB(folder / "warehouse.duckdb", {"TimeZone": "America/St_Johns", **settings})
