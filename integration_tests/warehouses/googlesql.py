"""Checks BigQuery statements with ZetaSQL, the analyzer that BigQuery is built on."""

import re
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from functools import cache
from unittest.mock import patch

from google._upb._message import SetAllowOversizeProtos
from meter.tree import inherited, kind, unwrap
from wasmtime import Config
from zetasql.core.exceptions import ServerError
from zetasql.core.local_service import ZetaSqlLocalService
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.proto.options_pb2 import LanguageOptionsProto
from zetasql.wasi._pb2.zetasql.public import type_pb2 as types

# A resolved statement nests deeper than the hundred levels that protobuf would read.
SetAllowOversizeProtos(True)

# ZetaSQL knows far more than BigQuery offers. These are in BigQuery's reference.
FEATURES = """
    ADDITIONAL_STRING_FUNCTIONS ALLOW_DASHES_IN_TABLE_NAME ALLOW_REGEXP_EXTRACT_OPTIONALS ANALYTIC_FUNCTIONS
    ANNOTATION_FRAMEWORK BARE_ARRAY_ACCESS BIGNUMERIC_TYPE CIVIL_TIME COLLATION_SUPPORT CONCAT_MIXED_TYPES
    CREATE_TABLE_AS_SELECT_COLUMN_LIST CREATE_TABLE_CLUSTER_BY CREATE_TABLE_NOT_NULL CREATE_TABLE_PARTITION_BY
    DATE_ARITHMETICS DATE_TIME_CONSTRUCTORS DECIMAL_ALIAS DML_UPDATE_WITH_JOIN EXTENDED_DATE_TIME_SIGNATURES
    GROUP_BY_STRUCT INTERVAL_TYPE IS_DISTINCT JSON_TYPE LIMIT_IN_AGGREGATE NULLS_FIRST_LAST_IN_ORDER_BY
    NULL_HANDLING_MODIFIER_IN_AGGREGATE NULL_HANDLING_MODIFIER_IN_ANALYTIC NUMERIC_TYPE
    OMIT_INSERT_COLUMN_LIST ORDER_BY_IN_AGGREGATE QUALIFY SAFE_FUNCTION_CALL SELECT_STAR_EXCEPT_REPLACE
    TYPEOF_FUNCTION WEEK_WITH_WEEKDAY WITH_ON_SUBQUERY WITH_RECURSIVE
"""
LANGUAGE = LanguageOptionsProto(
    product_mode="PRODUCT_EXTERNAL",
    enabled_language_features=[f"FEATURE_{feature}" for feature in FEATURES.split()],
    reserved_keywords=["QUALIFY"],
)
INTEGER_ALIASES = ("int", "integer", "bigint")
LEGACY_TYPE_NAMES = {"INTEGER": "INT64", "FLOAT": "DOUBLE", "FLOAT64": "DOUBLE", "BOOLEAN": "BOOL"}

COMMENT_OR_TEXT = re.compile(r"""--[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""", re.DOTALL)


class Analyzer:
    """Follows what the statements create, so that tables have BigQuery's types and not the emulator's."""

    def __init__(self, client):
        self.client = client
        self.created = {}
        self.views = {}

    @staticmethod
    def preload():
        """Compiling ZetaSQL takes many seconds, which can pass while dbt works."""
        _loading()

    def check(self, scripts):
        """Gives each statement, with what `analyze` makes of it."""
        resolved, faults = [], []
        for script in scripts:
            for statement in split_statements(script):
                try:
                    check_recursion(statement)
                    resolved.append((statement, self.analyze(statement)))
                except (ServerError, AssertionError) as error:
                    faults.append(f"BigQuery would reject this: {error}\n{statement}")
        assert not faults, "\n".join(faults)
        return resolved

    def evaluate(self, select):
        """The first row of a query that reads no table and gives text, by ZetaSQL's reference engine."""
        request = _with_language(service.EvaluateQueryRequest(sql=select))
        table = _call("EvaluateQuery", request, service.EvaluateQueryResponse).content.table_data
        return [cell.string_value for cell in table.row[0].cell]

    def analyze(self, statement):
        """The statement with its names and types resolved."""
        request = _with_language(service.AnalyzeRequest(sql_statement=statement))
        names = _call(
            "ExtractTableNamesFromStatement",
            service.ExtractTableNamesFromStatementRequest(sql_statement=statement, options=LANGUAGE),
            service.ExtractTableNamesFromStatementResponse,
        )
        for name in names.table_name:
            self._add_table(request.simple_catalog, list(name.table_name_segment))
        resolved = _call("Analyze", request, service.AnalyzeResponse).resolved_statement
        self._remember(unwrap(resolved))
        return resolved

    def columns(self, table):
        """Each column's name and type."""
        return self.created.get(table) or [
            (field.name, _type_of(field)) for field in self.client.get_table(table).schema
        ]

    def _remember(self, statement):
        if kind(statement).startswith(("CreateTable", "CreateView")):
            name = ".".join(inherited(statement, "name_path"))
            columns = inherited(statement, "column_definition_list")
            self.created[name] = [(column.name, column.type) for column in columns]
            self.views[name] = statement if kind(statement) == "CreateViewStmt" else None

    def _add_table(self, catalog, path):
        for name in path[:-1]:
            known = [inner for inner in catalog.catalog if inner.name == name]
            catalog = known[0] if known else catalog.catalog.add(name=name)
        full_name = ".".join(path)
        table = catalog.table.add(name=path[-1], full_name=full_name)
        if full_name.endswith("*"):
            table.column.add(name="_TABLE_SUFFIX", type={"type_kind": "TYPE_STRING"}, is_pseudo_column=True)
            dataset, pattern = full_name.rsplit(".", 1)
            shards = [shard.table_id for shard in self.client.list_tables(dataset)]
            full_name = f"{dataset}.{max(shard for shard in shards if fnmatch(shard, pattern))}"
        for name, column_type in self.columns(full_name):
            table.column.add(name=name, type=column_type)


def split_statements(script):
    ends = [match.start() for match in re.finditer(";", _code_only(script))]
    parts = [script[start + 1 : end] for start, end in zip([-1, *ends], [*ends, len(script)], strict=True)]
    return [part for part in parts if _code_only(part).strip()]


def check_recursion(statement):
    """Two of BigQuery's rules that neither ZetaSQL nor the emulator enforces."""
    code = _code_only(statement).lower()
    for recursion in re.finditer(r"\bwith\s+recursive\b", code):
        opening = re.fullmatch(
            r"\s*(create\b(?:(?!\bselect\b).)*\bas[\s(]*)?", code[: recursion.start()], re.S
        )
        assert opening, "WITH RECURSIVE is allowed only at the top level"
        assert not re.search(r"\bunion\s+distinct\b", code), "a recursive query may use only UNION ALL"


def _with_language(request):
    request.options.language_options.CopyFrom(LANGUAGE)
    request.simple_catalog.builtin_function_options.language_options.CopyFrom(LANGUAGE)
    for alias in INTEGER_ALIASES:
        request.simple_catalog.named_type.add(name=alias, type={"type_kind": "TYPE_INT64"})
    return request


def _code_only(sql):
    """The statement with its comments and string literals blanked out."""
    return COMMENT_OR_TEXT.sub(lambda match: " " * len(match[0]), sql)


def _type_of(field):
    if field.fields:
        members = [{"field_name": inner.name, "field_type": _type_of(inner)} for inner in field.fields]
        value_type = types.TypeProto(type_kind="TYPE_STRUCT", struct_type={"field": members})
    else:
        value_type = types.TypeProto(
            type_kind=f"TYPE_{LEGACY_TYPE_NAMES.get(field.field_type, field.field_type)}"
        )
    if field.mode == "REPEATED":
        return types.TypeProto(type_kind="TYPE_ARRAY", array_type={"element_type": value_type})
    return value_type


@cache
def _loading():
    return ThreadPoolExecutor(1).submit(_load)


def _load():
    # The cache keeps the compiled code for the next run.
    config = Config()
    config.cache = True
    with patch("zetasql.core.wasm_client.Config", lambda: config):
        return ZetaSqlLocalService()


def _call(method, request, response_type):
    # The library's own wrappers turn the whole syntax tree into Python objects, which is many times slower.
    client = _loading().result().wasm_client
    return client.call_grpc_func(f"ZetaSqlLocalService_{method}", request, response_type)
