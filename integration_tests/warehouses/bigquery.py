"""BigQuery, or bqemulator with Google's analyzer as a second opinion on every statement."""

import io
import json
import os
from contextlib import contextmanager
from typing import ClassVar

import pytest
from google.cloud.bigquery import LoadJobConfig
from meter.scans import scans_of

from warehouses.connection import HOST, AdapterWarehouse, account_profile, start_emulator
from warehouses.googlesql import Analyzer


class BigQuery(AdapterWarehouse):
    name = "bigquery"
    types: ClassVar = {
        "text": "string",
        "integer": "int64",
        "decimal": "numeric",
        "float": "float64",
        "boolean": "bool",
        "uuid": "string",
        "date": "date",
        "timestamp": "datetime",
        "timestamptz": "timestamp",
    }

    def execute(self, sql):
        rows = self.connection.query(sql).result()
        return [field.name for field in rows.schema], [tuple(row) for row in rows]

    def quote(self, name):
        return f"`{name}`"

    def text_literal(self, text):
        escapes = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r"}
        return "'" + text.translate(str.maketrans(escapes)) + "'"

    def relation(self, schema, table):
        return ".".join(map(self.quote, (self.connection.project, schema, table)))

    def create_schema(self, schema):
        self.connection.create_dataset(schema, exists_ok=True)

    def drop_schema(self, schema):
        self.connection.delete_dataset(schema, delete_contents=True, not_found_ok=True)

    def append(self, schema, table, columns, rows):
        """By a load job, which the emulator takes far faster than a long insert."""
        lines = "\n".join(json.dumps(dict(zip(columns, row, strict=True)), default=str) for row in rows)
        if rows:
            config = LoadJobConfig(source_format="NEWLINE_DELIMITED_JSON")
            self.connection.load_table_from_file(
                io.BytesIO(lines.encode()), f"{schema}.{table}", job_config=config
            ).result()

    def scans(self, run):
        pytest.skip("only the emulator's statements are analyzed")

    def describe(self, schema, table):
        return self.connection.get_table(f"{schema}.{table}")

    def tables(self, schema):
        return {
            table.table_id: [field.name for field in self.describe(schema, table.table_id).schema]
            for table in self.connection.list_tables(schema)
        }


class Emulator(BigQuery):
    """It accepts much that BigQuery rejects, so what dbt sends must pass the analyzer too."""

    def __init__(self, login):
        super().__init__(login)
        self.analyzer = Analyzer(self.connection)

    def review(self, run):
        if "Database Error" not in run.output:
            run.resolved = self.analyzer.check(run.statements)

    def scans(self, run):
        """For each statement of a run, the table scans that it has once views and CTEs are written out."""
        return [(sql, scans_of(resolved, self.analyzer.views)) for sql, resolved in run.resolved]


@contextmanager
def serve(folder):
    if login := account_profile("bigquery"):
        yield BigQuery(login)
        return
    # Or Google's client asks the cloud's metadata server for credentials.
    os.environ["NO_GCE_CHECK"] = "true"
    Analyzer.preload()
    with start_emulator("bigquery", folder) as port:
        yield Emulator(
            {
                "method": "oauth-secrets",
                "token": "unused",
                "project": "identity-tests",
                "api_endpoint": f"http://{HOST}:{port}",
                "job_retries": 0,
            }
        )
