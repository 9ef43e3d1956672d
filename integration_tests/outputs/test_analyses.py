"""The analyses, compiled by dbt and run as a user would paste them."""

from datetime import datetime

import pytest
from reference.values import md5


def at(day, hour=12):
    return datetime(2024, 3, day, hour)


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project()
    project.create_table(
        "visits",
        {"anonymous_id": "text", "user_id": "text", "email": "text", "seen": "timestamp", "url": "text"},
        [
            ("phone", None, None, at(1), None),
            ("phone", None, None, None, "/at-no-known-time"),
            ("phone", None, None, at(2), "/ad"),
            ("laptop", "u1", "one@example.com", at(3), "/sign-in"),
            ("phone", "u1", None, at(6), "/account"),
            ("laptop", None, None, datetime(2024, 3, 7, 11, 45), "/pricing"),
            ("laptop", "u2", None, at(7), "/sign-in"),
            ("tablet", None, None, at(8), "/blog"),
            (None, None, None, at(9), "/no-cookie"),
        ],
    )
    project.create_table(
        "contacts",
        {"Id": "integer", "Email": "text", "created": "timestamp"},
        [(42, "One@Example.com", at(4)), (43, "other@example.com", at(4))],
    )
    project.create_table("customers", {"id": "text", "email": "text"}, [("cus_1", "one@example.com")])
    project.vars["identity_sources"] = [
        {
            "name": "visits",
            "source": ["raw", "visits"],
            "identifiers": {"anonymous_id": "anonymous_id", "user_id": "user_id", "email": "email"},
            "timestamp": "seen",
            "events": True,
            "columns": ["url"],
        },
        {
            "name": "hubspot",
            "source": ["raw", "contacts"],
            "identifiers": {"hubspot_contact_id": "id", "email": "email"},
            "timestamp": "created",
        },
        {
            "name": "stripe",
            "source": ["raw", "customers"],
            "identifiers": {"stripe_customer_id": "id", "email": "email"},
        },
    ]
    project.build("identity__events_stitched", "identity__mapping")
    return project


def test_first_url_reaches_back_before_sign_in_and_across_devices(shop):
    rows = shop.analysis_rows("identity_first_url")
    assert len(rows) == 3
    assert {row["merged_id"]: row["first_url"] for row in rows} == {
        md5("user_id:u1"): "/ad",
        md5("user_id:u2"): "/pricing",
        md5("anonymous_id:tablet"): "/blog",
    }


def test_timeline_follows_one_person_through_every_source(shop):
    rows = shop.analysis_rows("identity_person_timeline")
    assert [(row["occurred_at"], row["source_name"], row["detail"]) for row in rows] == [
        (at(1), "visits", None),
        (at(2), "visits", "/ad"),
        (at(3), "visits", "/sign-in"),
        (at(4), "hubspot", "hubspot_contact_id:42 email:One@Example.com"),
        (at(6), "visits", "/account"),
        (None, "stripe", "stripe_customer_id:cus_1 email:one@example.com"),
        (None, "visits", "/at-no-known-time"),
    ]


def test_timeline_of_a_chosen_person_has_only_their_time_on_a_shared_laptop(shop):
    chosen = f"--vars={{identity_timeline_of: '{md5('user_id:u2')}'}}"
    rows = shop.analysis_rows("identity_person_timeline", chosen)
    assert [(row["detail"], row["resolution"]) for row in rows] == [
        ("/pricing", "time_window"),
        ("/sign-in", "direct"),
    ]
