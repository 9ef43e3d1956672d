"""Cases for typed company ids, in one build and a second after an erasure."""

from datetime import datetime
from types import SimpleNamespace

import pytest
from harness.compare import ALIASES, EVENTS, columns_holding
from harness.firms import COMPANY_ALIASES, MEMBERSHIPS
from reference import alias_id

pytestmark = pytest.mark.warehouses("duckdb")

DOMAINS = {
    "comcast.net": None,
    "nc.rr.com": None,
    "privaterelay.appleid.com": None,
    "marketplace.amazon.co.uk": None,
    "alumni.stanford.edu": None,
    "post.harvard.edu": None,
    "yahoo.co.jp": None,
    "live.co.uk": None,
    "gmial.com": None,
    "printer.local": None,
    "blocked.example.de": None,
    "burner-7.net": None,
    "burner-bar.net": "burner-bar.net",
    "acme.co.uk": "acme.co.uk",
    "mail.acme.co.uk": "acme.co.uk",
    "bolt.co.uk": "bolt.co.uk",
    "bolt.com.zm": "bolt.com.zm",
    "hill.k12.ca.us": "hill.k12.ca.us",
    "acme.onmicrosoft.com": "acme.onmicrosoft.com",
    "cs.stanford.edu": "stanford.edu",
    "amazon.co.uk": "amazon.co.uk",
    "linkedin.com": "linkedin.com",
    "live.io": "live.io",
    "live.nation.com": "nation.com",
    "yahoo.agency.com": "agency.com",
    "zoho.com": "zoho.com",
}
SITES = {
    " https://WWW.Site.co.uk:8080/a@b.com?c=d.e ": "site.co.uk",
    "kim@münchen-bau.de": "münchen-bau.de",
    "dotted.com.": "dotted.com",
    "linkedin.com/company/acme": None,
    "co.uk": None,
    "www.co.uk": None,
    "10.0.0.1": None,
    "one.com, two.com": None,
    "one.com;two.com": None,
    "Acme Inc.": None,
}
# Each is id, user, email, workspace, payer and site.
ROWS = [
    *((None, None, f"kim@{host}", None, None, None) for host in DOMAINS),
    *((None, None, None, f"site{n}", None, site) for n, site in enumerate(SITES)),
    ("first", "ann", "ann@own.com", "w1", "both", "twice.com"),
    ("second", "ann", None, "w2", "both", "twice.com"),
    ("shared", None, "cy@twice.com", None, "both", None),
    ("unnamed", "ann", None, "n/a", None, None),
    ("sole trader", "zelda", "zelda@zeldaquist.com", "w3", "pays3", "zeldaquist.com"),
    ("later", None, None, None, "pays4", None),
    (None, None, "lead@forcefirm.com", None, None, None),
    (None, None, "kim.lee/sales@slash.com", None, None, None),
]
LISTED = [
    {"action": "block", "alias": "Bolt.co.uk"},
    {"action": "allow", "alias": "comcast.net"},
    {"action": "block", "alias_type": "user_id", "alias": "live.io"},
]
COLUMNS = dict.fromkeys(["id", "u", "e", "workspace", "payer", "site"], "text") | {"at": "timestamp"}
CHARGES = """{{ config(materialized='incremental', unique_key='id') }}
{% set company = {'workspace_id': 'workspace', 'payer_id': 'payer', 'domain': 'site'} %}
{% if is_incremental() %}{{ identity_resolution.restitch(this, company=company) }}
{% else %}{{ identity_resolution.stitch(source('raw', 'charges_due'), company=company) }}{% endif %}"""


def workspace(name):
    return alias_id("workspace_id", name)


def state(project):
    person = {row["alias"]: row["merged_id"] for row in project.rows(ALIASES)}
    aliases, memberships = project.rows(COMPANY_ALIASES), project.rows(MEMBERSHIPS)
    name = {row["alias_id"]: row["alias"] for row in aliases}
    charges = project.warehouse.query(f"select * from {project.source('charges')}")
    return SimpleNamespace(
        company={row["alias"]: name.get(row["company_id"]) for row in aliases},
        companies_of=lambda alias: {
            name[row["company_id"]] for row in memberships if row["merged_id"] == person.get(alias)
        },
        events={row["event_id"]: row["company_id"] for row in project.rows(EVENTS)},
        charges={row["id"]: row["company_id"] for row in charges},
    )


@pytest.fixture(scope="module")
def runs(new_project):
    project = new_project()
    project.create_table("rows", COLUMNS, [(*row, datetime(2024, 1, 1, 9, n)) for n, row in enumerate(ROWS)])
    project.create_table(
        "charges_due",
        COLUMNS,
        [
            {"id": "by payer", "payer": " pays3 "},
            {"id": "by site", "site": "http://mail.acme.co.uk"},
            {"id": "unknown", "workspace": "w9", "payer": "pays3"},
            {"id": "later", "payer": "pays4"},
        ],
    )
    texts = dict.fromkeys(["Id", "Website", "Email", "AccountId", "ConvertedAccountId"], "text")
    for table, rows in {
        "account": [
            {"Id": "001a", "Website": "www.forcefirm.com"},
            {"Id": "001A", "Website": "forcefirm.com", "IsDeleted": True},
        ],
        "contact": [{"Id": "003a", "Email": "contact@gmail.com", "AccountId": "001a"}],
        "lead": [{"Id": "00Qa", "Email": "converted@gmail.com", "ConvertedAccountId": "001a"}],
    }.items():
        project.create_table(table, texts | {"IsDeleted": "boolean"}, rows)
    project.vars = {
        "identity_blocked_values": ["Example.de", {"pattern": "Burner-?.*"}],
        "identity_allowed_values": ["zoho.com"],
        "identity_sources": [
            *(
                {"name": table, "source": ["raw", table], "preset": f"salesforce_{table}s"}
                for table in ("account", "contact", "lead")
            ),
            {"name": "rows", "source": ["raw", "rows"], "identifiers": {"user_id": "u", "email": "e"}}
            | {"timestamp": "at", "loaded_at": "at", "events": True, "event_id": "id"}
            | {"company": {"workspace_id": "workspace", "payer_id": "payer", "domain": "site"}},
        ],
    }
    project.write("models/charges.sql", CHARGES)
    project.set_overrides([])
    models = ("charges", ALIASES, EVENTS)
    project.build(*models)
    first = state(project)
    project.append("rows", [{"workspace": "w4", "payer": "pays4", "at": datetime(2024, 2, 1)}])
    erased = [alias_id("user_id", "zelda"), alias_id("email", "zelda@zeldaquist.com")]
    project.set_overrides([*({"action": "erase", "alias_id": it} for it in erased), *LISTED])
    project.build(*models)
    return SimpleNamespace(project=project, first=first, second=state(project))


def test_an_email_leads_to_the_domain_that_a_firm_registered(runs):
    found = {host: runs.first.companies_of(f"kim@{host}") for host in DOMAINS}
    assert found == {host: {domain} - {None} for host, domain in DOMAINS.items()}


def test_a_mailbox_is_never_read_as_a_site(runs):
    assert runs.first.companies_of("kim.lee/sales@slash.com") == {"slash.com"}


def test_an_override_with_no_type_blocks_or_allows_a_domain(runs):
    found = [runs.second.companies_of(f"kim@{host}") for host in ("bolt.co.uk", "comcast.net", "live.io")]
    assert found == [set(), {"comcast.net"}, {"live.io"}]


def test_a_site_is_read_as_its_domain_or_not_at_all(runs):
    found = {
        site: {alias for alias, company in runs.first.company.items() if company == f"site{n}" != alias}
        for n, site in enumerate(SITES)
    }
    assert found == {site: {domain} - {None} for site, domain in SITES.items()}


def test_a_person_a_payer_and_a_domain_join_no_two_workspaces(runs):
    company = runs.first.company
    assert [company[it] for it in ("w1", "w2", "both", "twice.com")] == ["w1", "w2", None, None]
    assert runs.first.companies_of("ann") == {"w1", "w2"}
    assert runs.first.companies_of("cy@twice.com") == set()


def test_an_event_has_the_company_that_it_names_itself(runs):
    found = [runs.first.events[it] for it in ("first", "second", "shared", "unnamed")]
    assert found == [workspace("w1"), workspace("w2"), None, None]


def test_salesforces_contacts_and_leads_belong_to_their_account(runs):
    for email in ("contact@gmail.com", "converted@gmail.com", "lead@forcefirm.com"):
        assert runs.first.companies_of(email) == {"001a"}


def test_stitch_takes_the_strongest_id_and_guesses_at_no_unknown_one(runs):
    assert runs.first.charges == {
        "by payer": workspace("w3"),
        "by site": alias_id("domain", "acme.co.uk"),
        "unknown": None,
        "later": alias_id("payer_id", "pays4"),
    }


def test_a_later_link_reaches_old_events_and_restitched_rows(runs):
    assert runs.second.events["later"] == runs.second.charges["later"] == workspace("w4")


def test_an_erased_person_leaves_no_trace_and_their_companys_charges_still_reach_it(runs):
    assert runs.first.companies_of("zelda") == {"w3"}
    assert not columns_holding(runs.project, ["zelda"])
    assert workspace("w3") not in {row["company_id"] for row in runs.project.rows(MEMBERSHIPS)}
    assert runs.second.charges["by payer"] == workspace("w3")
