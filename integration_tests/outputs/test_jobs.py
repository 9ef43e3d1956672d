"""Review, preview, look back and export. The second of two builds takes the advice of the review."""

import json
import re
from datetime import UTC, datetime
from functools import partial
from types import SimpleNamespace

import pytest
from harness.project import OVERRIDE_COLUMNS
from harness.recipes import blocks
from reference import alias_id

from outputs.rows import row

TEXTS = ("user_id", "customer_id", "email", "phone", "anonymous_id", "first_name", "last_name", "url")
FENCE = "```|<b>'x"


RECORDS = [
    # A browser is handed over, and the names disagree.
    row(1, email="ross.old@x.test", first_name="Ann"),
    row(30, email="ross.new@x.test", first_name="Bob"),
    # A phone with two links to each side, so that no one unlink parts them.
    row(1, customer_id="c1", email="cy@x.test", phone="+14155552671"),
    row(2, customer_id="c2", phone="+14155552671"),
    row(1, customer_id="h1", email="home@x.test", first_name="Di"),
    row(2, customer_id="h2", email="home@x.test", first_name="Ed"),
    row(1, user_id="u1", email="twice@x.test"),
    row(2, user_id="u2", email="twice@x.test"),
    *(row(hour, user_id="many", email=f"m{hour}@x.test") for hour in range(4)),
    # Nothing to review: an accent, a short form and swapped fields.
    row(1, email="emilie@x.test", first_name="Émilie", last_name="Roux"),
    row(2, email="emilie@x.test", first_name=" emmy"),
    row(3, email="emilie@x.test", first_name="ROUX", last_name="Martin"),
    row(1, user_id="kim", email=" Kim@X.test", phone="12", first_name='Kim "K" <b>'),
    row(1, user_id="lee", email="lee@x.test", first_name="Lee"),
    row(1, user_id="erin", email="erin@x.test"),
    row(1, user_id="leaver"),
    row(1, email="fay@x.test"),
    row(1, email="gus@x.test"),
]
VISITS = [
    row(1, email="ross.old@x.test", anonymous_id=FENCE),
    row(30, email="ross.new@x.test", anonymous_id=FENCE),
    row(30, email="ross.new@x.test", anonymous_id=FENCE),
    row(1, user_id="kim", anonymous_id="laptop", url="/kim"),
    row(2, anonymous_id="laptop", url="/guessed"),
    row(5, user_id="lee", anonymous_id="laptop", url="/lee"),
    row(6, anonymous_id="kims-own", url="/stitched"),
    row(7, user_id="kim", anonymous_id="kims-own", url="/own"),
    row(8, user_id="u2"),
]
# Fay gets an account, and with it a new id.
LATER = [row(9, user_id="fay", email="fay@x.test")]
COMPARED = ("identity__user_aliases", "identity__links", "identity__events_stitched")


def people(rows):
    return {row["alias_id"]: (row["merged_id"], row["is_identified"]) for row in rows}


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project()
    columns = dict.fromkeys(TEXTS, "text") | {"seen": "timestamp"}
    project.create_table("records", columns, RECORDS)
    project.create_table("visits", columns, VISITS)
    common = {"timestamp": "seen"}
    project.vars["identity_review"] = True
    project.vars["identity_sources"] = [
        common
        | {"name": "records", "source": ["raw", "records"], "identifiers": {n: n for n in TEXTS[:4]}}
        | {"traits": {"first_name": "first_name", "last_name": "last_name"}},
        common
        | {"name": "visits", "source": ["raw", "visits"], "events": True, "columns": ["url"]}
        | {"identifiers": {n: n for n in ("user_id", "email", "anonymous_id")}},
    ]
    project.build("identity__review", "int_identity__id_history", *COMPARED)
    review, aliases = project.rows("identity__review"), project.rows("identity__user_aliases")
    between = datetime.now(UTC)
    # The project's own schema stands for production.
    for name in COMPARED:
        project.warehouse.execute(
            f"create table {project.source(name)} as select * from {project.output(name)}"
        )

    advice = {tuple(case.get(name) for name in OVERRIDE_COLUMNS) for case in review if case["action"]}
    erased = [alias_id("user_id", "erin"), alias_id("email", "erin@x.test")]
    project.set_overrides([*advice, *({"action": "erase", "alias_id": alias_id} for alias_id in erased)])
    project.edit("records", lambda record: None if record["user_id"] == "leaver" else record)
    project.append("records", LATER)
    for name, time in {"earlier": f"'{between.isoformat()}'", "latest": "run_started_at"}.items():
        project.write(f"models/{name}.sql", f"{{{{ identity_resolution.aliases_as_of({time}) }}}}")
    # The recipe's date is before this schema's first run.
    recipe = blocks("recipes.md", "Look back")["sql"]
    project.write("models/look_back.sql", re.sub(r"\d{4}-\d\d-\d\d", between.isoformat(), recipe))
    project.build()
    operate = partial(project.operate, manifest=project.dbt("parse").result)
    return SimpleNamespace(project=project, review=review, aliases=aliases, erased=erased, operate=operate)


def test_the_review_lists_each_doubt_with_its_override(shop):
    canonical = {row["merged_id"]: row["canonical_alias"] for row in shop.aliases}
    found = [
        (case["reason"], canonical[case["merged_id"]], *(case[name] for name in OVERRIDE_COLUMNS[:5]))
        for case in sorted(shop.review, key=lambda case: -case["doubt"])
    ]
    cut = ("unlink", "anonymous_id", FENCE, "email", "ross.new@x.test")
    assert found == [
        ("names_disagree", "ross.old@x.test", *cut),
        ("many_emails", "many", None, None, None, None, None),
        ("shared_email", "u1", "link", "user_id", "u1", "user_id", "u2"),
        ("names_disagree", "home@x.test", "block", "email", "home@x.test", None, None),
        ("weak_link", "cy@x.test", "block", "phone", "14155552671", None, None),
    ]
    assert [case["other_merged_id"] for case in shop.review if case["other_merged_id"]] == [
        alias_id("user_id", "u2")
    ]
    assert not [case for case in shop.review if case["alias"] and case["alias"] in case["detail"]]


def test_the_reviews_overrides_reverse_what_it_listed(shop):
    person = {row["alias"]: row["merged_id"] for row in shop.project.rows("identity__user_aliases")}
    for one, other in [("ross.old@x.test", "ross.new@x.test"), ("c1", "c2"), ("h1", "h2")]:
        assert person[one] != person[other]
    assert person["u1"] == person["u2"]
    assert [case["reason"] for case in shop.project.rows("identity__review")] == ["many_emails"]


def test_looking_back_gives_each_runs_people_less_the_erased(shop):
    project = shop.project
    earlier, latest = (
        project.warehouse.query(f"select * from {project.source(n)}") for n in ("earlier", "latest")
    )
    kept = [row for row in shop.aliases if row["alias_id"] not in shop.erased]
    assert len(earlier) == len(kept) == len(shop.aliases) - 2
    assert people(earlier) == people(kept) != people(latest)
    assert people(latest) == people(project.rows("identity__user_aliases"))
    assert {row["alias_id"]: row["alias"] for row in earlier}[alias_id("user_id", "leaver")] is None


def test_the_recipe_for_looking_back_counts_the_customers_of_that_time(shop):
    """Each run had 13, and one of the first run's has been erased since."""
    assert shop.project.warehouse.query(f"select * from {shop.project.source('look_back')}") == [
        {"customers": 12}
    ]


@pytest.mark.parametrize(
    ("time", "complaint"),
    [
        ("2024-06-01", "begins at"),
        ("2199-01-01 00:00", "still to come"),
        ("2025-02-30", "no such day"),
        ("current_date", "not SQL"),
    ],
)
def test_looking_back_refuses_a_time_that_the_history_does_not_cover(shop, time, complaint):
    run = shop.operate("aliases_as_of", time=time, check=False)
    assert not run.success
    assert complaint in run.output


def test_the_preview_counts_the_changes_and_shows_no_value(shop):
    output = shop.operate("identity_diff", against=shop.project.schema, max_changed_pct=62).output
    for line in [
        "Identified people: 13 before, 13 after",
        "Would merge: 2 into 1",
        "Would split: 3 into 6",
        "Would only get a new id: 1",
        "Would be gone: 2",
        "People changed in all: 8 of 13 (61.54%)",
        "Events that would move: 3 of 9 (33.33%)",
        "Events on one side only: 0 before, 0 after",
        f"2 people become {alias_id('user_id', 'u1')}\n    user_id -- user_id (an override)",
        f"2 people come out of {alias_id('email', 'ross.old@x.test')}\n"
        "    email -- anonymous_id (visits; evidence: hand_over); on the other side: unlinked",
        "customer_id -- phone (records; evidence: only_two); on the other side: no such link",
    ]:
        assert line in output
    assert "x.test" not in output
    assert "4155552671" not in output


def test_the_preview_prints_markdown_and_then_fails_above_the_share(shop):
    arguments = {"format": "markdown", "show_values": True, "max_changed_pct": 61.5}
    run = shop.operate("identity_diff", against=shop.project.schema, check=False, **arguments)
    assert not run.success
    assert "8 of 13 (61.54%) people would change" in run.output
    assert "| Would merge | 2 into 1 |" in run.output
    assert f"email:ross.new@x.test -- anonymous_id:{FENCE} " in run.output
    assert [line for line in run.output.splitlines() if line.lstrip().startswith("`")] == ["```text", "```"]


@pytest.mark.warehouses("duckdb")
def test_the_preview_refuses_a_schema_that_it_cannot_compare(shop):
    for against, complaint in [
        (shop.project.identity_schema, "own schema"),
        ("nowhere", "It has no identity__user_aliases"),
        ("a.b", "one plain name"),
    ]:
        run = shop.operate("identity_diff", against=against, check=False)
        assert not run.success
        assert complaint in run.output


def exported(shop, **arguments):
    output = shop.operate("identity_export", **arguments).output
    return json.JSONDecoder().raw_decode(output[output.index("{\n") :])[0]


def test_the_export_has_all_of_a_person_and_nothing_of_who_shares_their_laptop(shop):
    export = exported(shop, alias="email:kim@x.test")
    assert [(row["account_id"], row["is_identified"]) for row in export["persons"]] == [("kim", True)]
    assert {row["alias"] for row in export["user_aliases"]} == {"kim", "kim@x.test", "kims-own", "laptop"}
    assert {row["other_alias"] for row in export["links"]} == {"kim@x.test", "kims-own", "laptop"}
    assert {row["url"] for row in export["events_stitched"]} == {"/kim", "/stitched", "/own"}
    assert export["guessed_events_left_out"] == 1
    assert [row["trait_first_name"] for row in export["details"]] == ['Kim "K" <b>']
    assert {" Kim@X.test", "12"} <= {row["raw"] or row["alias"] for row in export["members"]}
    assert [(row["source_name"], row["seen_at"][:19]) for row in export["facts"]] == [
        ("records", "2024-01-01T01:00:00")
    ]
    assert len(export["id_history"]) == 3
    assert "lee" not in json.dumps(export).lower()
    assert alias_id("user_id", "lee") not in json.dumps(export)


@pytest.mark.warehouses("duckdb")
def test_the_export_gives_guessed_events_and_rejected_values_when_asked(shop):
    events = exported(shop, alias="user_id:kim", guessed_events=True)["events_stitched"]
    assert {row["url"] for row in events} == {"/kim", "/guessed", "/stitched", "/own"}
    export = exported(shop, alias="email:home@x.test")
    assert [(row["reason"], row["row_count"]) for row in export.pop("rejected_aliases")] == [("blocked", 2)]
    assert export == {}


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize(
    ("alias", "complaint"),
    [("anonymous_id:laptop", "several people"), ("user_id:erin", "erased"), ("user_id:who", "no source")],
)
def test_the_export_refuses_an_alias_that_names_no_one_person(shop, alias, complaint):
    run = shop.operate("identity_export", alias=alias, check=False)
    assert not run.success
    assert complaint in run.output
