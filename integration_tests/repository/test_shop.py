"""The dirty shop: its rows are repeatable, hold each kind of dirt, and are scored rightly."""

from dataclasses import replace

import duckdb
import pytest

from dbt_identity.shop import RECORD_TABLES, TABLES, Score, Shop, generate, score, score_events, words

SMALL = Shop(people=1_500)
RECORDS = "(" + " union all by name ".join(f"from {table}" for table in RECORD_TABLES) + ")"
# Each setting, and rows that exist only while it is above zero.
DIRT = {
    "by_staff": "from brand_a_orders where staff_user_id is not null",
    "gifts_to_email": """
        from brand_a_orders as orders join brand_a_customers as customers on customer_id = id
        where orders.true_person <> customers.true_person
    """,
    "forwarded": """
        from brand_a_events as clicks join brand_a_customers as customers using (email)
        where event = 'email_click' and clicks.true_person <> customers.true_person
    """,
    "share_laptop": """
        select 1 from brand_a_events where true_person > 0
        group by anonymous_id having count(distinct true_person) > 1
    """,
    "change_email": f"""
        select 1 from {RECORDS} where true_email not like '%.test' and true_email not like '%relay%'
        group by true_person having count(distinct true_email) > 1
    """,
    "typos": f"from {RECORDS} where true_email is null and email like '%@gmail.com'",
    "gmail_spellings": f"from {RECORDS} where lower(trim(email)) <> true_email",
    "international_phones": "from loyalty_members where phone like '+%'",
    "junk": f"from {RECORDS} where email in {words.JUNK_EMAILS} or phone in {words.JUNK_PHONES}",
    "junk_user_ids": "from brand_a_events where user_id = 'undefined'",
    "unsubscribe": f"from {RECORDS} where email_consent_at > created_at",
}
CLEAN = replace(SMALL, **dict.fromkeys([*DIRT, "have_no_email", "have_second_email", "share_email"], 0))


def generated(shop):
    connection = duckdb.connect()
    generate(shop, connection)
    return connection


@pytest.fixture(scope="module")
def dirty():
    with generated(SMALL) as connection:
        yield connection


@pytest.fixture(scope="module")
def clean():
    with generated(CLEAN) as connection:
        yield connection


def count(connection, query):
    return connection.execute(f"select count(*) from ({query})").fetchall()[0][0]


def test_the_seed_decides_the_rows():
    def rows(seed):
        with generated(Shop(seed=seed, people=100, country="GB")) as connection:
            return [connection.execute(f"from {table}").fetchall() for table in TABLES]

    assert rows(1) == rows(1) != rows(2)


@pytest.mark.parametrize("setting", DIRT)
def test_a_setting_turns_its_dirt_on_and_off(dirty, clean, setting):
    assert count(dirty, DIRT[setting]) > 0
    assert count(clean, DIRT[setting]) == 0


def test_with_no_dirt_an_email_is_one_persons(clean):
    owners = f"select 1 from {RECORDS} where email is not null group by lower(trim(email))"
    assert count(clean, f"{owners} having count(distinct true_person) > 1") == 0


def test_people_have_about_two_records_each(dirty):
    assert count(dirty, "select distinct true_person from true_records") > 0.99 * SMALL.people
    assert 1.9 < count(dirty, "select distinct record_id from true_records") / SMALL.people < 2.4


def test_the_brands_give_one_id_to_different_people(dirty):
    for column in ("id", "user_id"):
        pairs = f"from brand_a_customers as a join brand_b_customers as b using ({column})"
        assert count(dirty, f"{pairs} where a.true_person <> b.true_person") > 100


def test_the_true_consent_is_an_addresses_latest_choice(dirty):
    choices = f"select true_email, email_consent from {RECORDS} where true_email is not null"
    latest = dict(
        dirty.execute(f"{choices} and email_consent is not null order by email_consent_at").fetchall()
    )
    assert latest == dict(
        dirty.execute("select address, consent from true_consent where channel = 'email'").fetchall()
    )


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"gifts": 10}, "gifts is a share"), ({"people": 0}, "people must"), ({"in_app": 0.9}, "at most 1")],
)
def test_a_bad_setting_is_named(settings, message):
    with pytest.raises(ValueError, match=message):
        Shop(**settings)


def test_a_score_counts_pairs_of_records():
    # Four true pairs. Three are made, of which one is true.
    records = [("ann", 1), ("ann", 1), ("bo", 1), ("ann", 2), ("bo", None), ("cy", None)]
    assert score(records) == Score(precision=1 / 3, recall=1 / 4, mixed=1)


def test_a_build_that_lacks_records_is_not_scored(dirty):
    def scored(where):
        events = (
            f"(select *, record_id as event_id, true_person as merged_id from true_records where {where})"
        )
        return score_events(lambda sql: dirty.execute(sql).fetchall(), "true_records", events)

    assert scored("true") == Score(1, 1, 0)
    with pytest.raises(ValueError, match="lacks some records"):
        scored("true_person > 1")
