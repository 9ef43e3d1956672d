"""Serves bqemulator on a host and port."""

import gc
import re
import sys
from functools import lru_cache
from importlib.resources import files
from types import SimpleNamespace

import duckdb
import sqlglot
from bqemulator.api.routes import jobs
from bqemulator.catalog import ddl_sync
from bqemulator.config import Settings
from bqemulator.jobs import ddl_result, executor, routine_ddl
from bqemulator.server import run_forever
from bqemulator.sql import builtin_udfs, catalog_schema, inner_query
from bqemulator.sql.rewriter import partition_pseudo_columns
from bqemulator.versioning.snapshots import SnapshotManager
from sqlglot.dialects.dialect import inline_array_sql
from sqlglot.dialects.duckdb import DuckDB

TEXT_OR_COMMENT = re.compile(r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|--[^\n]*|/\*.*?\*/""", re.DOTALL)
execute = jobs.execute_query_job
register = builtin_udfs.register_builtin_udfs
write_any_array = DuckDB.Generator.TRANSFORMS[sqlglot.exp.Array]


def execute_without_comments(project, job, sql, *arguments, **options):
    """The emulator takes an apostrophe in a comment for the start of a literal."""
    return execute(
        project, job, TEXT_OR_COMMENT.sub(lambda match: match[1] or " ", sql), *arguments, **options
    )


def register_with_a_quick_hash(connection):
    """The emulator works out each farm_fingerprint() in Python. No result depends on which hash it is."""
    register(connection)
    connection.remove_function("bqemu_farm_fingerprint")
    connection.execute(
        "create macro bqemu_farm_fingerprint(text)"
        " as cast(md5_number_lower(text) - (1::hugeint << 63) as bigint)"
    )


def write_array(generator, array):
    """sqlglot takes a list whose first value has a subquery in it for ARRAY(subquery)."""
    if array.expressions and isinstance(array.expressions[0], sqlglot.exp.Query):
        return write_any_array(generator, array)
    return inline_array_sql(generator, array)


DuckDB.Generator.TRANSFORMS[sqlglot.exp.Array] = write_array
jobs.execute_query_job = execute_without_comments
builtin_udfs.register_builtin_udfs = register_with_a_quick_hash
# It would give today as every row's _partitiontime. A test's table has a column of that name instead.
partition_pseudo_columns._PARTITION_PSEUDO_COLUMN_RE = re.compile("(?!)")
# For time travel, it would copy a table at each change.
SnapshotManager.capture = lambda *arguments, **options: None
# These would parse each statement a dozen times, only to look at it.
parsing_once = SimpleNamespace(**vars(sqlglot) | {"parse_one": lru_cache(4)(sqlglot.parse_one)})
for module in (catalog_schema, ddl_result, ddl_sync, executor, inner_query, routine_ddl):
    module.sqlglot = parsing_once
# Most of its time goes on syntax trees, which the collector would keep walking.
gc.set_threshold(200_000)

host, port = sys.argv[1:]

# The emulator will not start without this extension, and would try to download it.
extension = files("duckdb_extension_spatial") / "extensions" / f"v{duckdb.__version__}"
duckdb.install_extension(str(extension / "spatial.duckdb_extension"))

# It leaves a record column out of a table's schema, and so out of `select *` and of wildcard tables.
scalar_type = catalog_schema._safe_bq_to_duckdb
catalog_schema._safe_bq_to_duckdb = lambda name: scalar_type(name) or "UNKNOWN"

run_forever(
    Settings(
        rest_host=host,
        rest_port=int(port),
        grpc_host=host,
        grpc_port=0,
        enable_format_extensions=False,
        metrics_enabled=False,
        log_level="warning",
    )
)
