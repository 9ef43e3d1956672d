"""The daily and weekly health, on visits that are few enough to count."""

from datetime import date, datetime

import pytest

MONDAY = date(2025, 3, 3)
CROWD_DAY = date(2025, 3, 10)
COLUMNS = {"site": "text", "seen": "timestamp", "device": "text", "account": "text", "visit": "text"}


def march(day, hour, minute=0):
    return datetime(2025, 3, day, hour, minute)


VISITS = [
    ("web", march(3, 9), "d1", None, "s1"),
    ("web", march(3, 9, 5), "d1", "u1", "s1"),
    ("web", march(3, 10), "d2", "u1", "s1"),
    ("web", march(3, 11), "d3", "null", "s2"),
    ("web", march(3, 10), "laptop", "u2", "s3"),
    ("web", march(3, 14), "laptop", "u3", "s4"),
    ("web", march(3, 14, 5), "laptop", None, "s4"),
    ("web", march(3, 12), None, None, None),
    # Tuesday in Tokyo.
    ("web", march(3, 20), "d4", None, "s5"),
    ("app", march(3, 9, 10), "d1", None, "s1"),
    ("app", march(3, 12), None, "u4", None),
    ("app", march(3, 13), "d5", "u1", "s6"),
    ("web", None, "d6", None, "s7"),
    ("app", march(5, 1), None, "u4", None),
    # One session across a sign-in, and the same id on another device.
    ("web", march(6, 1), "d7", None, "1"),
    ("web", march(6, 2), "d7", "u5", "1"),
    ("web", march(6, 3), "d8", None, "1"),
    # The data begins on a Sunday, and ends on a Tuesday.
    ("web", march(2, 1), "d9", None, "s8"),
    ("web", march(18, 1), "d9", None, "s9"),
]


def source(name, table, **more):
    identifiers = {"anonymous_id": "device", "user_id": "account"}
    entry = {"name": name, "source": ["raw", table], "identifiers": identifiers, "timestamp": "seen"}
    return entry | {"events": True} | more


def numbers(row):
    """Decimals as floats, so that every warehouse's figures compare with those typed here."""
    return {name: float(v) if hasattr(v, "as_tuple") else v for name, v in row.items()}


def figures(project):
    daily = project.rows("identity__daily_health")
    by_source = project.rows("identity__daily_source_health")
    health = {row["event_date"]: numbers(row) for row in daily}
    health |= {(row["event_date"], row["source_name"]): numbers(row) for row in by_source}
    assert len(health) == len(daily) + len(by_source)
    weeks = sorted(tuple(numbers(row).values()) for row in project.rows("identity__weekly_health"))
    return health | {"weeks": weeks, "findings": project.rows("identity__findings")}


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project()
    project.create_table("visits", COLUMNS, VISITS)
    project.create_table("digits", {"digit": "text"}, [(str(digit),) for digit in range(10)])
    # Devices 8000 to 9999 sign in to the accounts of 0000 to 1999.
    rest = "b.digit || c.digit || d.digit"
    project.create_table_as(
        "crowd",
        f"select {project.warehouse.literal(march(10, 1), 'timestamp')} as seen,"
        f" 'c' || a.digit || {rest} as device,"
        f" 'm' || case a.digit when '8' then '0' when '9' then '1' else a.digit end || {rest} as account"
        " from " + " cross join ".join(f"{project.source('digits')} as {name}" for name in "abcd"),
    )
    project.vars["identity_sources"] = [
        source("web", "visits", session_id="visit", where="site = 'web'"),
        source("app", "visits", session_id="visit", where="site = 'app'"),
        source("crowd", "crowd"),
    ]
    return project


def build(project, **settings):
    project.vars = {"identity_sources": project.vars["identity_sources"], **settings}
    project.build()
    return figures(project)


@pytest.fixture(scope="module")
def utc(shop):
    return build(shop)


@pytest.fixture(scope="module")
def tokyo(shop):
    return build(shop, identity_timezone="Asia/Tokyo", identity_as_of=date(2025, 3, 24))


def test_a_day_has_the_counts_and_rates_of_its_events(utc):
    assert utc[MONDAY].items() >= {
        "total_events": 12,
        "identified_events": 9,
        "unique_users": 6,
        "identified_users": 4,
        "unique_devices": 6,
        "unique_sessions": 7,
        "stitch_rate_pct": 75,
        "direct_rate_pct": 50,
        "direct_visitor_pct": 75,
        "rejected_rate_pct": 8.33,
        "shared_device_pct": 25,
        "consolidation_rate_pct": 16.67,
        "devices_per_100_events": 60,
        "shared_session_id_pct": 16.67,
        "repeated_session_pct": 14.29,
        "devices_per_person": 1.67,
    }.items()  # fmt: skip


def test_each_source_has_its_own_rates(utc):
    names = ("total_events", "stitch_rate_pct", "direct_rate_pct", "consolidation_rate_pct")
    assert [utc[MONDAY, "web"][name] for name in names] == [9, 66.67, 44.44, 0]
    assert [utc[MONDAY, "app"][name] for name in names] == [3, 100, 66.67, 50]


def test_days_are_those_of_the_time_zone(tokyo):
    names = ("stitch_rate", "direct_rate", "rejected_rate", "shared_device", "consolidation_rate")
    assert [tokyo[MONDAY][f"{name}_pct"] for name in names] == [81.82, 54.55, 9.09, 27.27, 20]
    assert tokyo[date(2025, 3, 4)]["total_events"] == 1


def test_10000_devices_that_resolve_to_8000_users_give_20(utc):
    names = ("unique_devices", "unique_users", "consolidation_rate_pct", "devices_per_person")
    assert [utc[CROWD_DAY][name] for name in names] == [10_000, 8_000, 20, 1.25]


def test_a_session_is_a_device_and_a_session_id(utc):
    assert utc[date(2025, 3, 6)]["unique_sessions"] == 2


def test_a_rate_with_nothing_to_divide_by_is_null(utc):
    empty, without_devices = utc[date(2025, 3, 4)], utc[date(2025, 3, 5)]
    assert empty["total_events"] == 0
    rates = {name: value for name, value in empty.items() if name.endswith("_pct") and value is not None}
    # Churn divides by people, not by the day's events.
    assert rates == {"id_churn_pct": 0}
    assert (without_devices["stitch_rate_pct"], without_devices["consolidation_rate_pct"]) == (100, None)


def test_empty_days_run_up_to_yesterday_unless_the_data_is_old(utc, tokyo):
    for health, last in [(utc, 18), (tokyo, 23)]:
        days = sorted(key for key in health if isinstance(key, date))
        assert days == [date(2025, 3, day) for day in range(2, last + 1)]


def test_only_complete_iso_weeks_are_compared(utc):
    assert utc["weeks"] == [
        (date(2025, 2, 24), False, 1, 0, None, None),
        (MONDAY, True, 16, 75, 0, None),
        (CROWD_DAY, True, 10_000, 100, 75, 25),
        (date(2025, 3, 17), False, 1, 0, 100, None),
    ]


def test_old_or_little_data_raises_no_alarm(utc, tokyo):
    assert [(row["check_name"], row["severity"]) for row in utc["findings"]] == [("old_data", "info")]
    assert {(row["check_name"], row["severity"]) for row in tokyo["findings"]} == {("short_history", "info")}
