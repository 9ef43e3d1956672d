"""Redshift, or dbt-redshift on PostgreSQL, with a second opinion on every statement."""

import re
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar
from unittest.mock import patch

import psycopg2.extensions
from harness.postgres_server import start_server
from harness.postgres_warehouse import SETTINGS, Postgres

from warehouses.connection import AdapterWarehouse, account_profile
from warehouses.grammar import check_grammar
from warehouses.redshift_limits import check_limits

# Redshift's syntax, with what means the same in PostgreSQL.
IN_POSTGRES = {
    r"(?i)\bas (text|varchar)\s*\)": "as varchar(256))",
    r"\b(backup no|with no schema binding)\b": "",
    r"\bcollate\(": "with_collation(",
    r"\b(dateadd|datediff)\(\s*(\w+),": r"\1('\2',",
    r"\b(regexp_replace|regexp_count)\(": r"redshift_\1(",
    r"(\w+\.\w+) as (\w+) at (\w+)": r"lateral generate_series(0, cardinality(\1) - 1) as \3",
    r"pg_get_late_binding_view_cols\(\)\s+cols\([^)]*\)": "late_binding_view_columns",
    r"pg_catalog\.svv_": "svv_",
}


class Redshift(AdapterWarehouse):
    name = "redshift"
    types: ClassVar = AdapterWarehouse.types | {"text": "varchar(4096)", "uuid": "varchar(36)"}

    def execute(self, sql):
        with self.connection.cursor() as cursor:
            cursor.execute(sql)
            if not cursor.description:
                return [], []
            return [column[0] for column in cursor.description], list(map(tuple, cursor.fetchall()))

    def text_literal(self, text):
        return super().text_literal(text.replace("\\", "\\\\"))


class StandIn(Redshift):
    """It accepts all of PostgreSQL, so what dbt sends must also keep to Redshift's grammar and limits."""

    def review(self, run):
        statements = [sql for sql in run.statements if not re.search(r"\b(pg_\w+|information_schema)\b", sql)]
        check_limits(statements)
        check_grammar(statements, "redshift")


class _Cursor(psycopg2.extensions.cursor):
    def execute(self, sql, parameters=None):
        for pattern, replacement in IN_POSTGRES.items():
            sql = re.sub(pattern, replacement, sql)
        super().execute(sql, parameters)
        return self


@contextmanager
def serve(folder):
    if login := account_profile("redshift"):
        yield Redshift(login)
        return
    # As in Redshift, a backslash escapes.
    with start_server(SETTINGS | {"standard_conforming_strings": "off", "jit": "off"}) as login:
        # Redshift sorts by bytes, and lowers any letter.
        Postgres(login | {"dbname": "postgres"}).execute(
            "create database warehouse template template0 lc_collate 'C' lc_ctype 'C.UTF-8'"
        )
        login |= {"dbname": "warehouse"}
        # Amazon's driver speaks a protocol that PostgreSQL refuses.
        with patch(
            "redshift_connector.connect", lambda **_: psycopg2.connect(**login, cursor_factory=_Cursor)
        ):
            warehouse = StandIn(login | {"retries": 0})
            with warehouse.connection.cursor(cursor_factory=psycopg2.extensions.cursor) as cursor:
                cursor.execute((Path(__file__).parent / "emulators" / "redshift.sql").read_text())
            yield warehouse
