"""What the tests need from a database, in portable SQL that a subclass may replace."""

import importlib
from abc import ABC, abstractmethod
from contextlib import nullcontext
from datetime import UTC, datetime
from typing import ClassVar

LOCAL_WAREHOUSES = ("duckdb", "postgres")
ROWS_PER_INSERT = 2000


def open_warehouse(name, folder, **settings):
    """A context manager that starts the warehouse, yields its `Warehouse` and stops it.

    Its module is imported only now, so no other warehouse's driver has to be installed.
    """
    module = f"harness.{name}_warehouse" if name in LOCAL_WAREHOUSES else f"warehouses.{name}"
    return importlib.import_module(module).serve(folder, **settings)


class Warehouse(ABC):
    name: ClassVar[str]
    # A pseudo-column that changes when a row is written again, where the database has one.
    row_version: ClassVar[str | None] = None
    # The tests' column types. One that is not listed is passed on as written.
    types: ClassVar[dict[str, str]] = {
        "text": "text",
        "integer": "bigint",
        "decimal": "decimal(38, 4)",
        "float": "double precision",
        "boolean": "boolean",
        "uuid": "uuid",
        "date": "date",
        "timestamp": "timestamp",
        "timestamptz": "timestamp with time zone",
    }

    @abstractmethod
    def profile(self, schema):
        """The dbt profile output whose target schema is `schema`."""

    @abstractmethod
    def execute(self, sql):
        """Run one statement and commit. Returns its column names and rows."""

    def held_open(self):
        """A context in which many statements cost less."""
        return nullcontext()

    def release(self):  # noqa: B027
        """Let go of whatever an in-process dbt run left open."""

    def review(self, run):  # noqa: B027
        """Fail if dbt sent SQL that a stand-in let through but the real warehouse would reject."""

    def quote(self, name):
        return '"' + name.replace('"', '""') + '"'

    def text_literal(self, text):
        return "'" + text.replace("'", "''") + "'"

    def literal(self, value, column_type):
        text = "null" if value is None else self.text_literal(str(value))
        return f"cast({text} as {self.types.get(column_type, column_type)})"

    def relation(self, schema, table):
        return f"{self.quote(schema)}.{self.quote(table)}"

    def query(self, sql):
        """Rows as dicts. A timestamp with a zone comes back in UTC, without one."""
        names, rows = self.execute(sql)
        return [dict(zip(names, map(_without_zone, row), strict=True)) for row in rows]

    def create_schema(self, schema):
        self.execute(f"create schema if not exists {self.quote(schema)}")

    def drop_schema(self, schema):
        self.execute(f"drop schema if exists {self.quote(schema)} cascade")

    def create_table(self, schema, table, columns):
        """`columns` maps each name to a key of `types`."""
        listed = ", ".join(
            f"{self.quote(name)} {self.types.get(kind, kind)}" for name, kind in columns.items()
        )
        self.execute(f"create table {self.relation(schema, table)} ({listed})")

    def append(self, schema, table, columns, rows):
        """`rows` is a list of tuples in the order of `columns`."""
        for start in range(0, len(rows), ROWS_PER_INSERT):
            values = ", ".join(
                "(" + ", ".join(self.literal(*cell) for cell in zip(row, columns.values(), strict=True)) + ")"
                for row in rows[start : start + ROWS_PER_INSERT]
            )
            self.execute(f"insert into {self.relation(schema, table)} values {values}")

    def drop_table(self, schema, table):
        self.execute(
            f"drop table if exists {self.relation(schema, table)}" + " cascade" * (self.name == "postgres")
        )

    def tables(self, schema):
        """Each table and view of the schema, with its column names in order."""
        _, rows = self.execute(
            "select table_name, column_name from information_schema.columns"
            f" where table_schema = {self.text_literal(schema)} order by table_name, ordinal_position"
        )
        tables = {}
        for table, column in rows:
            tables.setdefault(table, []).append(column)
        return tables


def _without_zone(value):
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC).replace(tzinfo=None)
    return value
