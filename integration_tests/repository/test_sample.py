"""The generator: its rows are repeatable and plausible, and each incident does what its name says."""

from dataclasses import replace
from datetime import timedelta

import duckdb
import pytest

from dbt_identity.sample import (
    KIOSK_ID,
    TABLES,
    UNLISTED_PLACEHOLDER,
    Bug,
    Business,
    Incident,
    Occasion,
    Traffic,
    generate,
)

CLEAN = Traffic(days=28, events_per_day=2_000)
BEGAN = CLEAN.last_date - timedelta(days=1)


@pytest.fixture(scope="module")
def database():
    with duckdb.connect() as connection:
        generate(CLEAN, connection, schema="clean")
        yield connection


def one(database, query):
    return database.execute(query).fetchall()[0][0]


def rows(database, schema, table="visits", where="true"):
    return database.execute(f"from {schema}.{table} where {where} order by all").fetchall()


def test_the_seed_decides_the_rows(database):
    generate(CLEAN, database, schema="again")
    generate(replace(CLEAN, seed=1), database, schema="other")
    for table in TABLES:
        assert rows(database, "again", table) == rows(database, "clean", table)
        assert rows(database, "other", table) != rows(database, "clean", table)


def test_clean_traffic_has_the_size_and_dates_asked_for(database):
    first, last, events, early = database.execute(
        "select min(event_time::date), max(event_time::date), count(*), count_if(loaded_at < event_time) "
        "from clean.visits"
    ).fetchall()[0]
    assert (first, last, early) == (CLEAN.first_date, CLEAN.last_date, 0)
    assert events == pytest.approx(28 * 2_000, rel=0.05)


def test_only_devices_are_ever_shared_and_few_of_them(database):
    def shared_part(identifier):
        people = f"select count(distinct true_person) as n from clean.visits where {identifier} is not null"
        return one(database, f"select avg((n > 1)::int) from ({people} group by {identifier})")

    assert shared_part("user_id") == shared_part("lower(email)") == shared_part("session_id") == 0
    assert 0 < shared_part("anonymous_id") < 1 / 50


def test_contacts_and_customers_have_their_own_persons_email(database):
    for table in ("hubspot_contacts", "stripe_customers"):
        seen = "select lower(email), true_person from clean.visits"
        assert one(database, f"select count(*) from clean.{table}") > 50
        assert not database.execute(f"select email, true_person from clean.{table} except {seen}").fetchall()


def test_long_ids_have_36_characters_and_a_kiosk_has_many_users(database):
    generate(replace(CLEAN, long_ids=True, kiosk_sessions_per_day=5), database, schema="long")
    lengths = (
        f"select list(distinct length(anonymous_id)) from long.visits where anonymous_id <> '{KIOSK_ID}'"
    )
    assert one(database, lengths) == [36]
    assert (
        one(database, f"select count(distinct user_id) from long.visits where anonymous_id = '{KIOSK_ID}'")
        > 10
    )


SYMPTOMS = {
    Bug.SIGN_INS_STOP: "count(*) > 0 and count(user_id) + count(email) = 0",
    Bug.NULL_USER_ID: "count_if(user_id = 'null') > count(*) / 2",
    Bug.UNLISTED_PLACEHOLDER: f"count_if(user_id = '{UNLISTED_PLACEHOLDER}') > count(*) / 2",
    Bug.COOKIES_RESET: "count(distinct anonymous_id) = count(*)",
    Bug.SECOND_ACCOUNT: "count(distinct anonymous_id) filter (user_id <> 'u' || true_person) > 30",
    Bug.SESSION_IDS_COLLIDE: "count(distinct session_id) < count(distinct anonymous_id) / 5",
    Bug.SOURCE_STOPS: "count(*) = 0",
}


@pytest.mark.parametrize("bug", Bug)
def test_an_incident_changes_only_its_own_days_and_platform(database, bug):
    generate(replace(CLEAN, incidents=(Incident(bug, BEGAN, platform="web"),)), database, schema="broken")
    hit = f"(event_time >= '{BEGAN}' and platform = 'web')"
    assert one(database, f"select {SYMPTOMS[bug]} from broken.visits where {hit}")
    assert not one(database, f"select {SYMPTOMS[bug]} from clean.visits where {hit}")
    assert rows(database, "broken", where=f"not {hit}") == rows(database, "clean", where=f"not {hit}")


# An occasion's size, a count over its two days, and how many times that of clean traffic it comes to.
EFFECTS = [
    (Business.CAMPAIGN, 3, "count(*)", 3),
    (Business.CAMPAIGN, 3, "count(user_id)", 1),
    (Business.SALE, 3, "count(user_id)", 3),
    (Business.NEWSLETTER, 3, "count(*)", 1.5),
    (Business.NEWSLETTER, 3, "count(user_id)", 1),
    (Business.HOLIDAY, 0.25, "count(user_id)", 0.25),
    (Business.BOT_WAVE, 2.5, "count(*)", 2.5),
    (Business.BOT_WAVE, 2.5, "count(user_id)", 1),
    (Business.NEW_SOURCE, 2, "count(user_id)", 3),
    (Business.BACKFILL, 1.5, "count(user_id)", 2.5),
    (Business.LATE_LOADER, 12, "count_if(platform = 'web' and event_time >= '2025-06-29 12:00')", 0),
]


@pytest.mark.parametrize(("kind", "size", "count", "times"), EFFECTS)
def test_an_occasion_changes_the_traffic_by_its_size(database, kind, size, count, times):
    generate(replace(CLEAN, occasions=(Occasion(kind, size, BEGAN),)), database, schema="busy")
    busy, clean = (
        one(database, f"select {count} from {schema}.visits where event_time >= '{BEGAN}'")
        for schema in ("busy", "clean")
    )
    assert busy / clean == pytest.approx(times, rel=0.25)
    assert one(database, "select count(distinct event_id) = count(*) from busy.visits")


def test_a_series_drives_the_volume_and_the_share_of_new_visitors(database):
    generate(replace(CLEAN, days=2, events_per_day=20_000, series=((100, 30), (300, 10))), database, "real")
    (first, first_signed_in), (second, second_signed_in) = database.execute(
        "select count(*), count(user_id) from real.visits group by event_time::date order by min(event_time)"
    ).fetchall()
    assert (second / first, second_signed_in / first_signed_in) == pytest.approx((1.5, 1 / 3), rel=0.15)


@pytest.mark.parametrize("sign_in_share", [0, 1])
@pytest.mark.parametrize("events_per_day", [1, 300])
def test_the_extremes_of_volume_and_sign_in_share_generate(database, sign_in_share, events_per_day):
    generate(Traffic(days=1, events_per_day=events_per_day, sign_in_share=sign_in_share), database, "edge")
    has_sign_ins = one(database, "select count(user_id) > 0 from edge.visits")
    assert has_sign_ins == (sign_in_share == 1 and events_per_day == 300)
