"""The meter gives the bytes that Google's rules give."""

import pytest

pytestmark = pytest.mark.warehouses("bigquery")

# A day has one row: 8 bytes of time, 2 + 3 of text, 8 of number, and a null.
TIME, TEXT, NUMBER = 8, 5, 8
ROW = TIME + TEXT + NUMBER
SINCE_THE_THIRD = "seen_at >= timestamp '2024-01-03'"


@pytest.fixture(scope="module")
def bill(new_project):
    from meter.bill import Meter

    project = new_project()
    if not hasattr(project.warehouse, "analyzer"):
        pytest.skip("a real account sends a real bill")
    meter, names = (
        Meter(project.warehouse),
        {name: project.source(name) for name in ("days", "a_view", "sorted", "new")},
    )
    for statement in [
        "create table {days} (seen_at timestamp, name string, size int64, absent string)"
        " partition by date(seen_at)",
        "insert into {days} values "
        + ", ".join(f"(timestamp '2024-01-0{day} 12:00:00', 'aé', 1, null)" for day in (1, 2, 3, 4)),
        "create table {sorted} partition by day cluster by next_day as"
        " select date(seen_at) as day, date_add(date(seen_at), interval 1 day) as next_day from {days}",
        "create view {a_view} as select date(seen_at) as day, name, size from {days}",
    ]:
        meter.bill(statement.format(**names))
        project.warehouse.execute(statement.format(**names))
    return lambda sql: sum(meter.bill(sql.format(**names)).values())


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("select * from {days}", 4 * ROW),
        ("select * from {days} limit 0", 0),
        ("select count(*) from {days}", 0),
        ("with wide as (select * from {days}) select max(name) from wide", 4 * TEXT),
        ("select name from {days} union all select name from {days}", 4 * TEXT),
        ("select row_number() over (order by size) from {days}", 4 * NUMBER),
        (f"select name from {{days}} where {SINCE_THE_THIRD}", 2 * (TIME + TEXT)),
        (f"select 1 from {{days}} where {SINCE_THE_THIRD} or size = 1", 4 * (TIME + NUMBER)),
        ("select 1 from {days} where seen_at >= (select max(seen_at) from {days})", 4 * TIME),
        ("select 1 from {days} where date(seen_at) in ('2024-01-01', '2024-01-03')", 3 * TIME),
        ("select 1 from {sorted} where next_day >= '2024-01-05'", TIME),
        ("select 1 from {days} where false or date(seen_at) in ('1970-01-01', '2024-01-03')", TIME),
        ("select size from {a_view} where '2024-01-04' = day", TIME + NUMBER),
        (f"delete from {{days}} where {SINCE_THE_THIRD}", 2 * (TIME + ROW)),
        ("delete from {days} where size = 2", 4 * (NUMBER + ROW)),
        ("insert into {days} (name) select name from {a_view}", 4 * TEXT),
        ("create table {new} as select name from {days}; delete from {new} where name = 'b'", 4 * TEXT),
    ],
)
def test_a_statement_bills_its_columns_in_the_partitions_that_it_reaches(bill, sql, expected):
    assert bill(sql) == expected
