"""Values as each warehouse holds them give the same text and the same UTC time."""

import json

import pytest

pytestmark = pytest.mark.warehouses("bigquery", "snowflake", "spark")

TEXTS = [
    ("float", "42.0", "42"),
    ("float", "1e15", "1000000000000000"),
    ("float", str(2**53), str(2**53)),
    ("float", str(2**60), str(2**60)),
    ("float", "1.5", "1.5"),
    ("decimal", "4200.0000", "4200"),
    ("integer", str(2**63 - 1), str(2**63 - 1)),
    ("text", "42.0", "42.0"),
    ("text", "1e+15", "1e+15"),
]
# The tests' session zone has no 02:30 on 2024-03-10, and has 01:30 twice on 2024-11-03.
TIMES = [
    ("timestamp", "2024-03-10 02:30:00.000001", "2024-03-10 02:30:00.000001"),
    ("timestamptz", "2024-11-03 04:00:00+00:00", "2024-11-03 04:00:00"),
    ("timestamptz", "2024-11-03 07:00:00+02:00", "2024-11-03 05:00:00"),
    ("date", "2024-07-01", "2024-07-01 00:00:00"),
    ("text", "2024-07-01", "2024-07-01 00:00:00"),
    ("text", " 2024/7/1 10:00 ", "2024-07-01 10:00:00"),
    ("text", "2024-03-10T02:30:00", "2024-03-10 02:30:00"),
    ("text", "2024-07-01T10:00:00.123456400Z", "2024-07-01 10:00:00.123456"),
    ("text", "2024-07-01T10:00+02:00", "2024-07-01 08:00:00"),
    ("text", "2024-07-01 10:00:00 UTC", "2024-07-01 10:00:00"),
]
AMBIGUOUS = [("text", "01/02/2024", None), ("text", "1719828000", None), ("text", "today", None)]
CASES = {f"case_{number}": case for number, case in enumerate(TEXTS + TIMES + AMBIGUOUS)}
LITERAL = "it's a \\ \\n \" ; -- /* ${HOME} %s\r\n\té"

# Gives each primitive's SQL for the column, and for an expression, whose type is not known.
TEMPLATE = """
{% set columns = {} %}
{% for column in adapter.get_columns_in_relation(source('raw', 'typed')) %}
    {% do columns.update({column.name | lower: column}) %}
{% endfor %}
{% set sql = {'literal': identity_resolution._literal(var('literal'))} %}
{% for name, case in var('cases').items() if execute %}
    {% do sql.update({name: {
        'text': [identity_resolution._as_text(name, columns[name]), identity_resolution._as_text(name)],
        'utc': [
            identity_resolution._as_utc(name, 'no time', columns[name]),
            identity_resolution._as_utc(name, 'no time'),
        ],
        'expected': identity_resolution._timestamp(case[2]),
    }}) %}
{% endfor %}
{{ tojson(sql) }}
"""


@pytest.fixture(scope="module")
def sql(new_project):
    project = new_project()
    project.create_table("typed", {name: case[0] for name, case in CASES.items()})
    project.vars = {"cases": {name: list(case) for name, case in CASES.items()}, "literal": LITERAL}
    project.write("analyses/primitives.sql", TEMPLATE)
    (result,) = project.dbt("compile", "--select", "primitives").result
    return json.loads(result.node.compiled_code)


def cases(listed):
    named = [(name, *case) for name, case in CASES.items() if case in listed]
    return pytest.mark.parametrize(("name", "kind", "value", "expected"), named)


def evaluate(warehouse, texts, name, kind, value):
    select = f"select {', '.join(texts)} from (select {warehouse.literal(value, kind)} as {name}) as typed"
    return first_row(warehouse, select)


def first_row(warehouse, select):
    # The BigQuery emulator prints numbers and names types as DuckDB does. ZetaSQL does as BigQuery does.
    if hasattr(warehouse, "analyzer"):
        return warehouse.analyzer.evaluate(select)
    return list(warehouse.execute(select)[1][0])


@cases(TEXTS)
def test_a_whole_number_reads_as_its_digits_and_text_stays(warehouse, sql, name, kind, value, expected):
    assert evaluate(warehouse, sql[name]["text"], name, kind, value) == [expected] * 2


@cases(TIMES)
def test_a_time_is_held_in_utc(warehouse, sql, name, kind, value, expected):
    verdicts = [f"case when {utc} = {sql[name]['expected']} then 'same' end" for utc in sql[name]["utc"]]
    assert evaluate(warehouse, verdicts, name, kind, value) == ["same"] * 2


@cases(AMBIGUOUS)
def test_text_that_is_not_year_first_is_refused(warehouse, sql, name, kind, value, expected):
    for utc in sql[name]["utc"]:
        with pytest.raises(Exception, match="no time"):
            evaluate(warehouse, [utc], name, kind, value)


def test_a_literal_stays_text(warehouse, sql):
    assert first_row(warehouse, f"select {sql['literal']}") == [LITERAL]
