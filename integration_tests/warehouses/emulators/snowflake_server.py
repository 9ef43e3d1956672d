"""Serves fakesnow on a host and port, with the parts of Snowflake that it lacks filled in."""

import gc
import sys

import pyarrow
import uvicorn
from fakesnow import arrow, transforms
from fakesnow.cursor import FakeSnowflakeCursor
from fakesnow.server import app
from fakesnow.variables import Variables
from sqlglot import exp, parse_one

IN_DUCKDB = {
    "hash": "cast(md5_number(cast(json_array(:values) as varchar)) >> 65 as bigint)",
    "as_double": "try_cast(:values as double)",
    "variant_type": "split_part(typeof(:values), '(', 1)",
}
transform = FakeSnowflakeCursor._transform
encode_times = arrow.timestamp_to_sf_struct


def fill_gaps(cursor, statement, parameters):
    # dbt lists a schema without the word SCHEMA, and fakesnow then finds no tables.
    if isinstance(statement, exp.Show) and statement.name.upper() == "OBJECTS":
        statement.set("scope_kind", "SCHEMA")
    # They become block comments, and an apostrophe in one makes DuckDB change literals' no-break spaces.
    for node in statement.walk():
        node.comments = None
    for temporary in list(statement.find_all(exp.TemporaryProperty)):
        temporary.pop()
    for call in list(statement.find_all(exp.Typeof)):
        call.replace(exp.Anonymous(this="variant_type", expressions=[call.this.this]))
    statement = transform(cursor, statement, parameters)
    for call in reversed(list(statement.find_all(exp.Anonymous))):
        if template := IN_DUCKDB.get(call.name.lower()):
            values = ", ".join(value.sql("duckdb") for value in call.expressions)
            call.replace(parse_one(template.replace(":values", values), read="duckdb"))
    return statement


def encode_times_and_nulls(times):
    """fakesnow sends a null time as 1970-01-01."""
    parts = encode_times(times)
    is_null = parts.field("epoch").is_null()
    return pyarrow.StructArray.from_arrays(parts.flatten(), fields=list(parts.type), mask=is_null)


arrow.timestamp_to_sf_struct = encode_times_and_nulls
FakeSnowflakeCursor._transform = fill_gaps
# fakesnow's own MERGE is a rewrite into several statements. DuckDB now has the real one.
transforms.merge = lambda node: (
    [node, parse_one("select 0 as changed")] if isinstance(node, exp.Merge) else [node]
)
# This one loses trim()'s list of characters.
transforms.trim_cast_varchar = lambda node: node
# It takes a $ inside a literal for a session variable, and the package uses none.
Variables.inline_variables = lambda variables, sql: sql
# And this one makes every sum a float.
transforms.numeric_agg_implicit_cast = lambda node: node
# Most of its time goes on syntax trees, which the collector would keep walking.
gc.set_threshold(200_000)

host, port = sys.argv[1:]
uvicorn.run(app, host=host, port=int(port), log_level="warning")
