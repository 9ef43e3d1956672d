"""A steward reads the cases, marks them, saves the rows and builds."""

import csv
import io
from collections import defaultdict
from dataclasses import replace

import duckdb
import pytest
import yaml

from dbt_identity.report.review import RowFormat
from dbt_identity.shop import Shop, generate, one_login
from report.shop import read_in_process

pytestmark = pytest.mark.warehouses("duckdb")

SHOP = Shop(seed=1, people=400, couples=0.4, share_email=0.2, second_accounts=0.3)
TABLES = {"brand_a_customers": "created_at", "crm_contacts": "created_at", "brand_a_events": "event_time"}
NAMES = {name: name for name in ("first_name", "last_name")}
# Two accounts on each email, with ids that a spreadsheet or a CSV reader would change.
AWKWARD = {"00123": "=1+1", 'a,"b"': "1e5"}
PAIR = ["alias_type", "alias", "other_alias_type", "other_alias"]


def load(project, folder):
    """Gives a function that loads the shop's rows up to a day, and each value's true people."""
    with duckdb.connect() as connection:
        generate(SHOP, connection)
        for number, pair in enumerate(AWKWARD.items()):
            connection.executemany(
                "insert into brand_a_events (event_time, user_id, email, true_person) "
                "values ('2024-06-01', ?, ?, ?)",
                [(user_id, f"awkward{number}@x.test", -1 - number * len(user_id)) for user_id in pair],
            )
        for table in TABLES:
            connection.execute(f"copy {table} to '{folder / table}.parquet'")
        truth = defaultdict(set)
        for value, person in connection.execute("""
            select unnest([user_id::text, lower(trim(email)), 'a-' || id]), true_person from brand_a_customers
            union select unnest([id::text, lower(trim(email))]), true_person from crm_contacts
            union select unnest([user_id, lower(trim(email))]), true_person from brand_a_events
        """).fetchall():
            truth[value].add(person)

    def load_until(day):
        for table, time in TABLES.items():
            project.create_table_as(table, f"from '{folder / table}.parquet' where {time} < '{day}'")

    return load_until, truth


def sides_on(page):
    return [tuple(case.locator(".value").all_text_contents()[:2]) for case in page.locator(".case").all()]


def test_verdicts_from_the_page_clear_their_cases_and_hold_after_new_data(project, open_report, tmp_path):
    load_until, truth = load(project, tmp_path)
    load_until("2025-03-01")
    project.vars = one_login(SHOP) | {"identity_review": True}
    project.vars["identity_sources"] = [
        {key: source[key] for key in ("name", "source", "identifiers", "timestamp")}
        | ({} if source.get("events") else {"traits": NAMES})
        for source in project.vars["identity_sources"]
        if source["name"] in TABLES
    ]
    project.build()
    results = read_in_process(project, cases=100)
    cases = results["review"]["rows"]
    assert {case["reason"] for case in cases} >= {"names_disagree", "shared_email", "weak_link"}

    hidden = open_report(results, show_identifiers=False, java_script_enabled=False)
    assert "--show-identifiers" in hidden.inner_text("#hidden-values")
    assert hidden.locator("#review :is(input, button)").count() == 0
    private = {
        case[name] for case in cases for name in ("side_alias", "other_side_alias", "via_alias", "alias")
    }
    private |= {case[name] for case in cases for name in ("side_name", "other_side_name", "first_names")}
    section = hidden.inner_html("#review")
    assert not [value for value in private if value and not value.isdigit() and value in section]

    page = open_report(results, permissions=["clipboard-read", "clipboard-write"])
    counts = [int(count) for count in page.locator("#doubts b").all_inner_texts()]
    assert counts[0] == sum(case["doubt"] >= 50 for case in cases)
    assert sum(counts) == len(cases)
    verdicts = {}
    for case, card in zip(cases, page.locator(".case").all(), strict=True):
        text = card.text_content()
        assert all(name in text for name in (case["first_names"] or "").split(", "))
        sides = tuple((case[f"{side}_type"], case[f"{side}_alias"]) for side in ("side", "other_side"))
        verdicts[sides] = "same" if truth[sides[0][1]] & truth[sides[1][1]] else "different"
        card.locator(f"[value={verdicts[sides]}]").dispatch_event("click")
    assert set(verdicts.values()) == {"same", "different"}

    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    seed = project.path / page.locator("#verdicts li code").first.inner_text()
    assert seed.name == download.value.suggested_filename
    download.value.save_as(seed)
    page.get_by_role("button", name="Copy").click()
    page.get_by_text("Copied.").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == seed.read_text()
    cells = {cell for row in csv.reader(io.StringIO(seed.read_text())) for cell in row}
    assert {f"\t{value}" for pair in AWKWARD.items() for value in pair} <= cells

    settings = yaml.safe_load(page.inner_text("#settings"))
    project.vars |= settings.pop("vars")
    project.config |= settings
    load_until("2026-01-01")
    assert set(project.dbt("build").statuses.values()) == {"success", "pass"}

    person = {
        (row["alias_type"], row["alias"]): row["merged_id"] for row in project.rows("identity__user_aliases")
    }
    assert {
        sides: "same" if person[sides[0]] == person[sides[1]] else "different" for sides in verdicts
    } == verdicts
    page = open_report(read_in_process(project, cases=100), java_script_enabled=False)
    left = set(map(frozenset, sides_on(page)))
    assert left, "the new rows bring new cases"
    assert not left & {frozenset(alias for _, alias in sides) for sides in verdicts}
    assert "Add the rows to the end of seeds/identity_overrides.csv." in page.inner_text("#verdicts")


def test_rows_follow_the_layout_of_the_users_seed():
    case = dict(zip(PAIR, ("email", "home@x.test", None, None), strict=True)) | {
        "action": "block",
        "side_type": "user_id",
        "side_alias": "null",
        "other_side_type": "user_id",
        "other_side_alias": "-7|8",
        "other_merged_id": None,
        "evidence": None,
    }
    layout = RowFormat(["note", "alias", "action", "alias_type"], "|", "\r\n")
    assert layout.missing_columns == PAIR[2:]
    assert layout.lines(case)["different"] == [
        """|'null'|different|user_id|user_id|"\t-7|8"\r\n""",
        "|home@x.test|block|email||\r\n",
    ]
    in_tenant = replace(layout, has_tenants=True).lines(case | {"tenant": "007"})
    assert in_tenant["different"][1] == '|home@x.test|block|email|||"\t007"\r\n'
