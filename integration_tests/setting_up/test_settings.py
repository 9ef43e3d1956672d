"""A bad setting fails with the source, the setting, its value and the fix."""

import json

import pytest
from harness.visits import add_visits, visit

PHONES = ("+1 202 555 0141", "(202) 555-0141")
GOOD = {"name": "shop", "source": ["raw", "visits"], "identifiers": {"email": "email"}}


def source(*without, **changes):
    return {"identity_sources": [{key: GOOD[key] for key in GOOD if key not in without} | changes]}


def types(*entries):
    return {"identity_identifiers": list(entries)}


WITH_TRAITS = source(traits={name: name for name in ("plan", "street", "city")})
# The settings, then what the message must hold.
BAD_SETTINGS = {
    "unknown key": (source(timestmap="seen_at"), "'shop'", "timestmap", "seen_at", "timestamp"),
    "sources as a mapping": ({"identity_sources": GOOD}, "identity_sources", "shop", "Give a list"),
    "source with no name": (source("name"), "identity_sources", "visits", "a name"),
    "repeated name": ({"identity_sources": [GOOD, GOOD]}, "'shop'", "name", "Rename"),
    "no table": (source("source"), "'shop'", "model", "Give either"),
    "two tables": (source(model="visits"), "'shop'", "model", "not both"),
    "source as text": (source(source="raw.visits"), "'shop'", "raw.visits", "[my_source, my_table]"),
    "ref call": (source("source", model="ref('visits')"), "'shop'", "ref('visits')", "plain names"),
    "no identifiers": (source("identifiers"), "'shop'", "identifiers", "{email: email}"),
    "identifiers as a list": (
        source(identifiers=["email"]),
        "'shop'",
        "identifiers",
        "['email']",
        "Map each",
    ),
    "column as a number": (
        source(identifiers={"email": 5}),
        "'shop'",
        "identifiers.email",
        "is 5.",
        "as text",
    ),
    "undeclared type": (source(identifiers={"handle": "url"}), "'shop'", "handle", "identity_identifiers"),
    "events with no time": (source(events=True), "'shop'", "events", "Add timestamp"),
    "events as text": (source(events="yes"), "'shop'", "events", "'yes'", "true or false"),
    "columns as text": (source(columns="url"), "'shop'", "columns", "'url'", "Give a list"),
    "column name in use": (source(columns=["merged_id"]), "'shop'", "columns", "merged_id", "Rename"),
    "company as a list": (source(company=["url"]), "'shop'", "company", "['url']", "as text"),
    "site as a company type": (source(company={"website": "url"}), "company.website", "type domain"),
    "company_id in use": (
        source(company={"team": "url"}, columns=[{"company_id": "url"}], events=True, timestamp="seen_at"),
        "columns",
        "company_id",
        "Rename",
    ),
    "unknown customers": (source(preset="stripe", customers="firms"), "'shop'", "firms", "people, companies"),
    "existing ids as text": ({"identity_existing_ids": "old"}, "identity_existing_ids", "Give a mapping"),
    "existing ids with no id": (
        {"identity_existing_ids": {"model": "old", "identifiers": {"email": "email"}}},
        "identity_existing_ids: id is not set",
    ),
    "negative overlap": (source(overlap_minutes=-1), "'shop'", "overlap_minutes", "is -1.", "whole number"),
    "unknown kind": (
        types({"name": "tag", "kind": "human"}),
        "'tag'",
        "kind",
        "'human'",
        "account, person, device",
    ),
    "no kind": (types({"name": "tag"}), "'tag'", "kind", "account, person, device"),
    "unknown normalize": (
        types({"name": "email", "normalize": "upper"}),
        "'email'",
        "'upper'",
        "exact, lower",
    ),
    "type declared twice": (types({"name": "email"}, {"name": "email"}), "'email'", "twice", "Keep one"),
    "type name with a quote": (
        types({"name": "a'b", "kind": "person"}),
        "identity_identifiers",
        "a'b",
        "letters",
    ),
    "an account that bridges": (
        types({"name": "login", "kind": "account", "bridges": "never"}),
        "'login'",
        "always",
    ),
    "unknown bridging": (
        {"identity_bridging": "maybe"},
        "identity_bridging",
        "'maybe'",
        "evidence, always, never",
    ),
    "namespace with a space": (source(namespace="brand a"), "'shop'", "namespace", "'brand a'", "brand_a"),
    "memory with no unit": ({"identity_work_mem": 64}, "identity_work_mem", "is 64.", "64MB"),
    "unknown policy": (
        {"identity_shared_policy": "first"},
        "identity_shared_policy",
        "'first'",
        "last_person",
    ),
    "limit as a word": (
        {"identity_crowded_above": "five"},
        "identity_crowded_above",
        "'five'",
        "whole number",
    ),
    "limit as a fraction": ({"identity_public_above": 2.5}, "identity_public_above", "2.5", "whole number"),
    "limit as a boolean": (
        {"identity_max_links_per_alias": True},
        "identity_max_links_per_alias",
        "whole number",
    ),
    "no look-back": ({"identity_lookback_minutes": 0}, "identity_lookback_minutes", "is 0.", "from 1"),
    "unknown zone": ({"identity_timezone": "Mars/Base"}, "identity_timezone", "Mars/Base", "IANA"),
    "blocked as text": (
        {"identity_blocked_values": "test"},
        "identity_blocked_values",
        "'test'",
        "Give a list",
    ),
    "blocked number": ({"identity_blocked_values": [7]}, "identity_blocked_values", "is 7.", "in quotes"),
    "allowed for no type": (
        {"identity_allowed_values": [{"type": "mail", "value": "x"}]},
        *("identity_allowed_values", "'mail'", "email"),
    ),
    "overrides as a number": ({"identity_overrides": 3}, "identity_overrides", "is 3.", "my_model"),
    "unknown id policy": ({"identity_id_policy": "first"}, "Use one of: strongest, oldest"),
    "match with no name": (source(match={"city": "town"}), "A match needs a name"),
    "misnamed match field": (source(match={"full_name": "name", "dob": "dob"}), "Call that field birth_date"),
    "score with one identifier": (source(score="p"), "Give it two identifiers"),
    "consent as a column": (
        source(consent={"email": "answer"}),
        "consent.email is 'answer'. Give opted_in, opted_out or undeliverable",
    ),
    "consent for two emails": (
        source(identifiers={"email": ["email", "url"]}, consent={"email": {"opted_out": "refuses"}}),
        "needs exactly one email column",
    ),
    "consent for a phone with no region": (
        source(identifiers={"phone": "phone"}, consent={"phone": {"opted_out": "refuses"}}),
        "consent.phone needs it",
    ),
    "traits as a list": (source(traits=["plan"]), "source 'shop': traits is ['plan']. Map each trait"),
    "trait name in use": (
        source(traits={"merged_id": "plan"}),
        "traits.merged_id is 'plan'. That name is in use",
    ),
    "unknown trait policy": (
        WITH_TRAITS | {"identity_trait_policies": {"plan": "newest"}},
        "identity_trait_policies.plan is 'newest'. Use one of: latest",
    ),
    "policy for no trait": (
        WITH_TRAITS | {"identity_trait_policies": {"plna": "latest"}},
        "identity_trait_policies.plna is 'latest'. No source declares",
    ),
    "group of no trait": (
        WITH_TRAITS | {"identity_trait_groups": {"address": ["zip"]}},
        "No source declares the trait 'zip'",
    ),
    "policy for a trait in a group": (
        WITH_TRAITS
        | {"identity_trait_groups": {"address": ["street", "city"]}}
        | {"identity_trait_policies": {"city": "earliest"}},
        "under the group's name",
    ),
}
# These show only once the table is read.
BAD_FOR_THE_TABLE = {
    "missing column": (
        source(identifiers={"email": "mail"}),
        "'shop'",
        "identifiers.email",
        "'mail'",
        "user_id",
    ),
    "missing time column": (source(timestamp="time"), "'shop'", "timestamp", "'time'", "seen_at"),
    "text that is no time": (source(timestamp="url"), "shop", "timestamp", "url", "year-first"),
    "a 12-hour time": (source(timestamp="'2024-03-10 01:00 PM'"), "shop", "timestamp", "24-hour"),
    "hashes as emails": (
        source(identifiers={"email": "md5(email)"}),
        "'shop'",
        "identifiers.email",
        "holds hashes",
    ),
    "a column of something else": (
        source(identifiers={"email": "event_id"}),
        "'shop'",
        "nearly all malformed",
    ),
    "unknown region": (source(phone_region="XX"), "'shop'", "phone_region", "'XX'"),
    "broken expression": (source(where="nothing = 1"), "nothing", "shop", "where"),
}


@pytest.fixture(scope="module")
def fail_with(new_project):
    """Runs the first models under other vars. Parsing once, under good ones, saves seconds a case."""
    project = new_project()
    add_visits(
        project,
        [visit(e="a@x.test", url="03/04/2024", event=f"e{n}", phone=PHONES[n % 2]) for n in range(10)],
    )
    project.vars = source()
    project.dbt("seed")
    manifest = project.dbt("parse").result

    def run(settings):
        arguments = [
            "run",
            "--select",
            "+int_identity__day_values",
            "--full-refresh",
            "--vars",
            json.dumps(settings),
        ]
        return project.dbt(*arguments, manifest=manifest, check=False)

    assert run({}).success
    return run


def assert_fails_with(run, parts):
    assert not run.success
    assert [part for part in parts if part not in run.output] == [], run.output


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize("case", BAD_SETTINGS)
def test_a_bad_setting_is_named_with_its_fix(fail_with, case):
    settings, *parts = BAD_SETTINGS[case]
    assert_fails_with(fail_with(settings), parts)


@pytest.mark.warehouses("duckdb")
def test_phones_in_both_forms_get_a_message_unless_there_is_a_region(fail_with):
    phones = source(identifiers={"phone": "phone"})
    assert "Set identity_phone_region" in fail_with(phones).output
    assert "identity_phone_region" not in fail_with(phones | {"identity_phone_region": "us"}).output


@pytest.mark.warehouses("duckdb", "postgres")
@pytest.mark.parametrize("case", BAD_FOR_THE_TABLE)
def test_a_setting_that_does_not_fit_the_table_is_named_with_its_fix(fail_with, case):
    settings, *parts = BAD_FOR_THE_TABLE[case]
    assert_fails_with(fail_with(settings), parts)


@pytest.mark.warehouses("duckdb")
def test_a_bad_setting_stops_the_parse(project):
    project.vars, *parts = BAD_SETTINGS["unknown key"]
    assert_fails_with(project.dbt("parse", check=False), parts)


@pytest.mark.warehouses("duckdb")
def test_a_missing_model_or_source_is_named(project):
    project.vars = source("source", model="stg_vists")
    assert_fails_with(project.dbt("run", check=False), ["'shop'", "model is 'stg_vists'", "Correct it"])
    project.vars = source(source=["raw", "vists"])
    assert_fails_with(project.dbt("run", check=False), ["'shop'", "source is ['raw', 'vists']", "sources:"])
