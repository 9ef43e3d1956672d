"""Each preset on rows in its maker's shape. GA4 is in warehouses/test_ga4.py."""

from datetime import UTC, datetime, timedelta

import pytest
from harness.recipes import blocks

from setting_up.preset_tables import (
    ACTIVITY_STREAM,
    HUBSPOT_CONTACT,
    SEGMENT_CALL,
    SNOWPLOW_EVENTS,
    STRIPE_CUSTOMER,
    preset_source,
)

NOON = datetime(2024, 3, 1, 12)


def at(hours):
    return NOON + timedelta(hours=hours)


def call(user_id=None, anonymous_id=None, hours=0, **more):
    times = dict.fromkeys(["timestamp", "received_at", "uuid_ts"], at(hours).replace(tzinfo=UTC))
    return {"user_id": user_id, "anonymous_id": anonymous_id, **times, **more}


def add_segment(project):
    project.create_table(
        "pages",
        SEGMENT_CALL | {"name": "text", "url": "text"},
        [
            call(None, "ann-laptop", id="page", name="Pricing", url="/pricing"),
            call("old-in-pages", id="old-page"),
            call("guest-7", "guest-7"),
            call("guest-7"),
            call("recent", hours=24 * 30),
        ],
    )
    project.create_table(
        "order_completed",
        SEGMENT_CALL | {"event": "text", "email": "text"},
        [call("ann", id="order", event="order_completed", email="friend@x.test")],
    )
    project.create_table(
        "identifies",
        SEGMENT_CALL | {"email": "text", "phone": "text"},
        [
            call("ann", "ann-laptop", email="Ann@x.test", phone="555 0100 200"),
            call("kim", email="kim@x.test"),
        ],
    )
    project.create_table(
        "aliases",
        SEGMENT_CALL | {"previous_id": "text"},
        [
            call("mum", previous_id="family-pc"),
            call("son", previous_id="family-pc"),
            call("new", previous_id=" old-in-pages "),
            call("newer", previous_id="new"),
            call("renumbered", previous_id="42"),
            call("first-guest", previous_id="guest-7"),
            call("second-guest", previous_id="guest-7"),
            call("late-new", previous_id="late-old"),
            call("null-one", previous_id="null"),
            call("null-two", previous_id="null"),
            call("null"),
        ],
    )
    project.create_table("accounts", {"id": "integer", "email": "text"}, [(42, None)])
    return [
        preset_source("pages", "segment"),
        preset_source("order_completed", "segment_tracks"),
        preset_source("identifies", "segment"),
        preset_source("aliases", "segment"),
        {"name": "accounts", "source": ["raw", "accounts"], "identifiers": {"user_id": "id"}},
    ]


def add_rudderstack(project):
    project.create_table(
        "rudder_tracks",
        SEGMENT_CALL | {"event": "text", "context_session_id": "integer"},
        [call(None, "rudy-phone", id="track", event="added", context_session_id=1709294400000)],
    )
    project.create_table(
        "rudder_identifies",
        SEGMENT_CALL | {"context_traits_email": "text"},
        [call("rudy", "rudy-phone", context_traits_email="rudy@x.test")],
    )
    project.create_table("bare_identifies", {"user_id": "text", "timestamp": "timestamp"}, [("bare", NOON)])
    project.create_table(
        "changed_identifies",
        SEGMENT_CALL | {"email": "text", "member": "text", "phone": "text"},
        [call("unread", "cat-pc", email="unread@x.test", member="cat", phone="555 0100 300")],
    )
    changes = {"user_id": "member", "email": None, "phone": "phone"}
    return [
        preset_source("rudder_tracks", "rudderstack"),
        preset_source("rudder_identifies", "rudderstack"),
        preset_source("bare_identifies", "segment"),
        preset_source("changed_identifies", "segment", identifiers=changes, loaded_at=None),
    ]


def add_snowplow(project):
    rows = [
        ("sp-view", None, "sam-pc", "network", "visit", "page_view", "/", at(0), at(1), at(2)),
        ("sp-login", "sam", "sam-pc", "network", "visit", "login", "/in", at(3), at(3), at(3)),
    ]
    project.create_table("snowplow", SNOWPLOW_EVENTS, rows)
    return [preset_source("snowplow", "snowplow")]


def add_stream(project):
    rows = [
        ("early", -5, None, "tablet"),
        ("kim-in", 0, "KIM@x.test", "tablet"),
        ("lee-in", 4, "lee@x.test", "tablet"),
        ("late", 5, None, "tablet"),
        ("lee-again", 6, " Lee@X.test", None),
        ("serial", 0, "SN-1", "desk"),
        ("mo-in", 4, "mo@x.test", "desk"),
        ("serial-again", 8, "SN-1", "desk"),
        ("on-desk", 1, None, "desk"),
        ("robot-one", 0, "noreply@x.test", "one"),
        ("robot-two", 0, "noreply@x.test", "two"),
        ("stranger", 0, None, "unknown-pc"),
    ]
    project.create_table(
        "stream",
        ACTIVITY_STREAM,
        [(name, at(hours), who, "viewed", cookie) for name, hours, who, cookie in rows],
    )
    project.write("models/customer_stream.sql", "select * from {{ source('raw', 'stream') }}")
    project.write("models/filled_stream.sql", blocks("presets.md", "Events")["sql"])
    return [{"name": "stream", "model": "customer_stream", "preset": "activity_stream"}]


def add_hubspot(project):
    forty = ";".join(map(str, range(101, 141)))
    seven = "; ".join(f"max{number}@x.test" for number in range(7))
    project.create_table(
        "contact",
        HUBSPOT_CONTACT,
        [
            (1, "lee@x.test", None, "", NOON, False),
            (2, "max@x.test", forty, seven, NOON, None),
            (101, "max0@x.test", None, None, NOON, True),
            (3, "gone@x.test", "1", None, NOON, True),
            (4, None, "5;", None, NOON, False),
        ],
    )
    project.create_table(
        "old_contact",
        {"id": "integer", "property_email": "text", "property_hs_calculated_merged_vids": "text"},
        [(6, None, "7:1600000000000;8:1600000000000"), (9, None, "10:1600000000000")],
    )
    return [preset_source("contact", "hubspot"), preset_source("old_contact", "hubspot")]


def add_stripe(project):
    project.create_table(
        "customer",
        STRIPE_CUSTOMER,
        [
            ("cus_ann", "ann@x.test", NOON, False, True, False),
            ("cus_test", "ann@x.test", NOON, False, False, False),
            ("cus_deleted", "ann@x.test", NOON, True, True, False),
            ("cus_unwanted", "ann@x.test", NOON, False, True, True),
        ],
    )
    project.create_table(
        "past_customer",
        STRIPE_CUSTOMER,
        [("cus_past", None, NOON, True, True, False), ("cus_past_test", None, NOON, True, False, False)],
    )
    return [
        preset_source("customer", "stripe", where="not delinquent"),
        preset_source("past_customer", "stripe", skip="not livemode"),
    ]


class People:
    """The built aliases, each written as 'type:value'."""

    def __init__(self, project):
        rows = project.rows("identity__user_aliases")
        self.ids = {f"{row['alias_type']}:{row['alias']}": row["merged_id"] for row in rows}

    def of(self, alias):
        return {other for other, merged_id in self.ids.items() if merged_id == self.ids[alias]}

    def count(self, *aliases):
        return len({self.ids[alias] for alias in aliases})


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    makers = [add_segment, add_rudderstack, add_snowplow, add_stream, add_hubspot, add_stripe]
    project.vars["identity_sources"] = [source for add in makers for source in add(project)]
    project.build("identity__events_stitched", "identity__user_aliases", "filled_stream")
    project.dbt("test", "-s", "identity_no_event_lost_or_doubled")
    return project


@pytest.fixture(scope="module")
def people(built):
    return People(built)


@pytest.fixture(scope="module")
def events(built):
    return {row["event_id"]: row for row in built.rows("identity__events_stitched")}


def test_segment_calls_and_a_live_stripe_customer_make_one_person(people):
    assert people.of("user_id:ann") == {
        "user_id:ann",
        "email:ann@x.test",
        "anonymous_id:ann-laptop",
        "stripe_customer_id:cus_ann",
    }


def test_pages_and_tracks_are_events_and_the_other_calls_are_not(events):
    page, order = events["page"], events["order"]
    assert (page["account_id"], page["event_name"], page["url"]) == ("ann", "Pricing", "/pricing")
    assert (order["account_id"], order["event_name"], order["url"]) == ("ann", "order_completed", None)
    assert not {"identifies", "aliases"} & {row["source_name"] for row in events.values()}


def test_a_previous_id_that_is_a_cookie_merges_no_accounts(people):
    assert people.count("user_id:mum", "user_id:son") == 2
    assert "anonymous_id:family-pc" in people.ids


def test_a_previous_id_known_as_a_user_id_in_any_table_is_a_merge(people):
    assert people.of("user_id:new") == {"user_id:old-in-pages", "user_id:new", "user_id:newer"}
    assert people.of("user_id:42") == {"user_id:42", "user_id:renumbered"}


def test_a_previous_id_known_as_both_is_a_cookie(people):
    assert people.count("user_id:first-guest", "user_id:second-guest", "user_id:guest-7") == 3


def test_a_placeholder_as_previous_id_merges_nobody(people):
    assert people.count("user_id:null-one", "user_id:null-two") == 2


def test_rudderstack_gives_the_session_and_the_email_in_its_context(people, events):
    assert (events["track"]["account_id"], events["track"]["session_id"]) == ("rudy", "1709294400000")
    assert "email:rudy@x.test" in people.of("user_id:rudy")


def test_an_identifies_table_may_lack_every_optional_column(people):
    assert people.of("user_id:bare") == {"user_id:bare"}


def test_identifiers_are_changed_added_and_removed_one_by_one(people):
    assert people.of("user_id:cat") == {"user_id:cat", "anonymous_id:cat-pc", "phone:5550100300"}


def test_snowplow_is_stitched_by_its_first_party_cookie(people, events):
    view = events["sp-view"]
    assert (view["account_id"], view["session_id"], view["event_timestamp"]) == ("sam", "visit", NOON)
    assert (view["event_name"], view["url"]) == ("page_view", "/")
    assert people.of("user_id:sam") == {"user_id:sam", "anonymous_id:sam-pc"}


def test_two_customers_on_one_cookie_stay_two_people(people, events):
    assert people.count("email:kim@x.test", "email:lee@x.test") == 2
    assert people.count("customer_id:SN-1", "email:mo@x.test") == 2
    assert events["late"]["resolution"] == "time_window"


def test_an_email_customer_in_any_case_joins_other_sources(people, events):
    assert events["kim-in"]["account_id"] == events["early"]["account_id"] == "kim"
    assert events["lee-again"]["merged_id"] == people.ids["hubspot_contact_id:1"]


def test_a_placeholder_as_customer_joins_no_cookies(people):
    assert people.count("anonymous_customer_id:one", "anonymous_customer_id:two") == 2


def test_the_manual_s_model_gives_the_stream_back_with_customer_filled_in(built):
    rows = built.warehouse.query(f"select * from {built.source('filled_stream')}")
    assert sorted((row["activity_id"], row["customer"]) for row in rows) == [
        ("early", "kim@x.test"),
        ("kim-in", "kim@x.test"),
        ("late", "lee@x.test"),
        ("lee-again", "lee@x.test"),
        ("lee-in", "lee@x.test"),
        ("mo-in", "mo@x.test"),
        ("on-desk", "SN-1"),
        ("robot-one", "noreply@x.test"),
        ("robot-two", "noreply@x.test"),
        ("serial", "SN-1"),
        ("serial-again", "SN-1"),
        ("stranger", None),
    ]


def test_hubspot_s_merged_ids_and_additional_emails_join_the_contact(people):
    ids = {f"hubspot_contact_id:{number}" for number in [2, *range(101, 141)]}
    emails = {f"email:max{number}@x.test" for number in ["", *range(7)]}
    assert people.of("hubspot_contact_id:2") == ids | emails
    assert people.of("hubspot_contact_id:4") == {"hubspot_contact_id:4", "hubspot_contact_id:5"}


def test_the_times_in_hubspot_s_older_list_are_not_ids(people):
    assert people.of("hubspot_contact_id:6") == {f"hubspot_contact_id:{number}" for number in (6, 7, 8)}


def test_a_deleted_contact_is_not_read(people):
    assert not {"hubspot_contact_id:3", "email:gone@x.test"} & set(people.ids)


def test_skip_can_keep_deleted_customers(people):
    assert "stripe_customer_id:cus_past" in people.ids
    assert "stripe_customer_id:cus_past_test" not in people.ids


def test_a_previous_id_becomes_a_merge_when_a_later_run_learns_of_it(project):
    project.vars["identity_sources"] = add_segment(project)
    project.build("identity__user_aliases")
    assert People(project).of("user_id:late-new") == {"user_id:late-new", "anonymous_id:late-old"}

    project.append("pages", [call("late-old", hours=24 * 31)])
    project.build("identity__user_aliases")

    people = People(project)
    assert people.of("user_id:late-new") == {"user_id:late-new", "user_id:late-old"}
    assert people.count("user_id:old-in-pages", "user_id:new") == 1
    assert "anonymous_id:late-old" not in people.ids


@pytest.fixture(scope="module")
def unbuilt(new_project):
    project = new_project()
    project.create_table("calls", SEGMENT_CALL)
    return project


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize(
    ("preset", "keys", "message"),
    [
        ("mixpanel", {}, "preset is 'mixpanel'. Use one of: activity_stream, ga4"),
        ("segment", {}, "The name calls does not say which table this is. Use one of: segment_pages"),
        ("ga4", {}, "It reads Google's export in BigQuery"),
        ("stripe", {"identifiers": {"emial": None}}, "take away one that the preset has"),
        ("stripe", {"merged_ids": "ids"}, "merged_ids is 'ids'. There is no such key"),
        ("hubspot", {"events": True}, "its event would repeat"),
    ],
)
def test_a_bad_preset_setting_names_the_source_and_the_fix(unbuilt, preset, keys, message):
    unbuilt.vars["identity_sources"] = [preset_source("calls", preset, **keys)]
    run = unbuilt.dbt("parse", check=False)
    assert not run.success
    assert "source 'calls'" in run.output and message in run.output


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize(
    ("of_tracks", "of_event", "is_refused"),
    [({}, {}, True), ({"where": "event <> 'calls'"}, {}, False), ({}, {"events": False}, False)],
)
def test_tracks_and_a_table_of_one_event_do_not_both_give_events(unbuilt, of_tracks, of_event, is_refused):
    unbuilt.create_table("tracks", SEGMENT_CALL)
    unbuilt.vars["identity_sources"] = [
        preset_source("calls", "segment_tracks", **of_event),
        preset_source("tracks", "segment", **of_tracks),
    ]
    run = unbuilt.dbt("parse", check=False)
    assert (not run.success, "would count twice" in run.output) == (is_refused, is_refused)
