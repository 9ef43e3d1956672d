"""Values as each warehouse holds them give the same text and the same UTC time."""

import json

import pytest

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
    ("text", "2024/7/1", "2024-07-01 00:00:00"),
    ("text", "2024-7-1 9:05:00", "2024-07-01 09:05:00"),
    ("text", "2024-07-01t10:00:00.5z", "2024-07-01 10:00:00.5"),
    ("text", "2024-07-01 10:00:00.9999999", "2024-07-01 10:00:00.999999"),
    ("text", "2024-11-03T01:30:00Z", "2024-11-03 01:30:00"),
    ("text", "2024-07-01 23:30:00.25-11:00", "2024-07-02 10:30:00.25"),
    *(
        ("text", f"2026-10-01 {time}", "2026-10-01 12:00:00")
        for time in (
            *("14:00:00 +0200", "14:00:00 +02:00", "14:00:00+02", "14:00 +2", "14:00:00 +0200 CEST"),
            *("14:00:00 GMT+2", "14:00:00 UTC+02:00", "07:00:00 gmt-0500", "17:30:00 GMT+5:30"),
            *("08:30:00-0330", "11:30:00-00:30", "12:00:00 GMT", "12:00:00 +0000 UTC"),
        )
    ),
]
UNKNOWN = [
    ("text", text, None) for text in ("0000-00-00 00:00:00", "0000-00-00", "0000-00-00T00:00:00Z", " ", None)
]
AMBIGUOUS = [
    ("text", text, None)
    for text in (
        *("01/02/2024", "1719828000", "today", "2024-31-01", "2024-07-01 24:00:00", "2024-07-01+02"),
        *(
            f"2026-10-01 02:00:00 {zone}"
            for zone in ("BST", "PST", "PM", "Europe/Paris", "Etc/GMT+2", "+130", "+25")
        ),
    )
]
EDGES = {
    None: "unknown",
    "1969-12-31 23:59:59": "unknown",
    "1970-01-01 00:00:00": "unknown",
    "1970-01-01 00:00:01": "kept",
    "2199-12-31 23:59:59": "kept",
    "2200-01-01 00:00:00": "unknown",
    "2201-01-01 00:00:00": "unknown",
}
COLUMNS = {f"a_{kind}": kind for kind, _, _ in TEXTS + TIMES}
LITERAL = "it's a \\ \\n \" ; -- /* ${HOME} %s\r\n\té\\"
OLD, NEW = "éłλжạ", "elaza"

# Gives each primitive's SQL for the column, and for an expression, whose type is not known.
TEMPLATE = """
{% set columns = {} %}
{% for column in adapter.get_columns_in_relation(source('raw', 'typed')) %}
    {% do columns.update({column.name | lower: column}) %}
{% endfor %}
{% set sql = {'literal': identity_resolution._literal(var('literal'))} %}
{% for name, column in columns.items() %}
    {% do sql.update({name: {
        'text': [identity_resolution._as_text(name, column), identity_resolution._as_text(name)],
        'utc': [
            identity_resolution._as_utc(name, 'no time', column),
            identity_resolution._as_utc(name, 'no time'),
        ],
    }}) %}
{% endfor %}
{% for time in var('times') %}
    {% do sql.update({time: identity_resolution._timestamp(time)}) %}
{% endfor %}
{% do sql.update(no_time=identity_resolution._timestamp(none)) %}
{% do sql.update(known=identity_resolution._known_time('a_timestamp')) %}
{% do sql.update(translated=identity_resolution._translate('a_text', var('old'), var('new'))) %}
{{ tojson(sql) }}
"""


@pytest.fixture(scope="module")
def sql(new_project):
    project = new_project()
    project.create_table("typed", COLUMNS)
    times = [time for _, _, time in TIMES] + list(filter(None, EDGES))
    project.vars = {"times": times, "literal": LITERAL, "old": OLD, "new": NEW}
    project.write("analyses/primitives.sql", TEMPLATE)
    (result,) = project.dbt("compile", "--select", "primitives").result
    return json.loads(result.node.compiled_code)


def cases(listed):
    named = [(f"a_{case[0]}", *case) for case in listed]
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
    # Redshift cannot tell an expression's type.
    texts = sql[name]["text"][: 1 if warehouse.name == "redshift" else 2]
    assert evaluate(warehouse, texts, name, kind, value) == [expected] * len(texts)


@pytest.mark.warehouses("redshift")
@pytest.mark.parametrize("value", ["1e15", str(2**60)])
def test_an_expression_that_gives_a_large_float_is_refused(warehouse, sql, value):
    with pytest.raises(Exception, match="Cast it to bigint"):
        evaluate(warehouse, sql["a_float"]["text"][1:], "a_float", "float", value)


@cases(TIMES)
def test_a_time_is_held_in_utc(warehouse, sql, name, kind, value, expected):
    verdicts = [f"case when {utc} = {sql[expected]} then 'same' end" for utc in sql[name]["utc"]]
    assert evaluate(warehouse, verdicts, name, kind, value) == ["same"] * 2


@cases(UNKNOWN)
def test_an_empty_or_zero_time_is_unknown(warehouse, sql, name, kind, value, expected):
    verdicts = [f"case when {utc} is null then 'unknown' end" for utc in sql[name]["utc"]]
    assert evaluate(warehouse, verdicts, name, kind, value) == ["unknown"] * 2


@pytest.mark.parametrize("time", EDGES)
def test_a_time_outside_1970_to_2200_is_unknown(warehouse, sql, time):
    known = sql["known"]
    verdict = f"case when {known} is null then 'unknown' when {known} = a_timestamp then 'kept' end"
    select = f"select {verdict} from (select {sql[time or 'no_time']} as a_timestamp) as typed"
    assert first_row(warehouse, select) == [EDGES[time]]


@pytest.mark.parametrize("text", ["plain", "café ü", "éł", "λβ", "жук", "ạ", "山田", "é ж λ ạ 山"])
def test_letters_are_replaced_in_any_mix_of_alphabets(warehouse, sql, text):
    expected = text.translate(str.maketrans(OLD, NEW))
    assert evaluate(warehouse, [sql["translated"]], "a_text", "text", text) == [expected]


@cases(AMBIGUOUS)
def test_text_that_could_be_read_two_ways_is_refused(warehouse, sql, name, kind, value, expected):
    for utc in sql[name]["utc"]:
        with pytest.raises(Exception, match="no time"):
            evaluate(warehouse, [utc], name, kind, value)


def test_a_literal_stays_text(warehouse, sql):
    assert first_row(warehouse, f"select {sql['literal']}") == [LITERAL]
