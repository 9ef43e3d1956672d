"""Matches follow each day's changes to the records, and an erasure reaches their fields."""

from datetime import datetime

import pytest
from harness.compare import assert_same_outputs, columns_holding, outputs
from harness.match_cases import FIELDS, crowd, record
from reference import alias_id


@pytest.mark.warehouses("duckdb")
def test_a_daily_run_equals_a_full_refresh_and_erasure_covers_the_fields(project):
    def rows(day, **given):
        return [record(text) | {"id": id, "loaded_at": datetime(2025, 1, day)} for id, text in given.items()]

    def people(*ids):
        return len(
            {row["merged_id"] for row in project.rows("identity__user_aliases") if row["alias"] in ids}
        )

    columns = dict.fromkeys(("id", "phone", *FIELDS), "text") | {"loaded_at": "timestamp"}
    first = [
        row | {"id": f"crowd {n}", "loaded_at": datetime(2025, 1, 1)} for n, row in enumerate(crowd(300))
    ]
    first += rows(1, jonas="Jonas|Birtle||1 Chain Rd|10201", j="J|Birtle||1 Chain Rd|10201")
    first += rows(1, old="Maeve|Kirkby||13 Juniper Rd|10011", mover="Ilse|Novak||4 Ash Rd|10301")
    first += rows(1, gone="Wystan|Quennell|1931-02-03|9 Ebury Row|10999", gone2="Wystan|Quennell|1931-02-03")
    first += [row | {"phone": "+442079460101"} for row in rows(1, liz="Liz|Kerr", beth="Beth|Kerr")]
    project.create_table("customers", columns, first)
    project.set_overrides([])
    source = {"name": "customers", "source": ["raw", "customers"], "loaded_at": "loaded_at"}
    source |= {"identifiers": {"customer_id": "id", "phone": "phone"}, "match": {it: it for it in FIELDS}}
    project.vars["identity_sources"] = [source]
    project.build()
    assert people("jonas", "j") == people("gone", "gone2") == people("liz", "beth") == 1
    before = {row["canonical_alias"]: row for row in project.rows("identity__persons")}

    project.edit("customers", lambda row: row | {"street": "8 Yew Rd"} if row["id"] == "mover" else row)
    project.append(
        "customers", rows(5, judith="Judith|Birtle||1 Chain Rd|10201", new="Maeve|Kirkby||13 Juniper Rd")
    )
    project.edit("customers", lambda row: row | {"first_name": "Tom"} if row["id"] == "beth" else row)
    project.append("customers", rows(1, late="Ulla|Varga"))
    aliases = [row for row in project.rows("identity__user_aliases") if row["alias"].startswith("gone")]
    project.set_overrides([{"action": "erase", "alias_id": row["alias_id"]} for row in aliases])
    project.build()
    assert (people("jonas", "j", "judith"), people("old", "new"), people("liz", "beth")) == (3, 1, 2)
    assert not columns_holding(project, ["wystan", "quennell", "ebury", "1931-02-03", "19310203"])
    after = {row["canonical_alias"]: row for row in project.rows("identity__persons")}
    for column in ("household_id", "updated_at"):
        assert [after[it][column] != before[it][column] for it in ("mover", "crowd 0")] == [True, False]

    daily = outputs(project)
    project.build(full_refresh=True)
    assert_same_outputs(daily, outputs(project))


@pytest.mark.warehouses("duckdb")
@pytest.mark.slow
def test_evidence_follows_the_records_and_an_erasure_reaches_the_names_of_a_pass_that_is_off(project):
    def rows(day, records):
        loaded_at = datetime(2025, 1, day)
        return [row | {"id": f"{day} {n}", "loaded_at": loaded_at} for n, row in enumerate(records)]

    def matches():
        project.build("identity__links")
        return [(link["score"], link["evidence"]) for link in project.rows("identity__links")]

    columns = dict.fromkeys(("id", *FIELDS), "text") | {"loaded_at": "timestamp"}
    pair = [record("Maeve|Kirkby||13 Juniper Rd"), record("Maeve|Kirkby||13 Juniper Rd||Ayr")]
    project.create_table("customers", columns, rows(1, [record("Wystan|Quennell"), *pair, *crowd(253)]))
    project.set_overrides([])
    source = {"name": "customers", "source": ["raw", "customers"], "loaded_at": "loaded_at"}
    source |= {"identifiers": {"customer_id": "id"}, "match": {it: it for it in FIELDS}}
    project.vars["identity_sources"] = [source]
    evidence = "first_name same +7, last_name same +7, address +{} (street same), chance -{}"
    assert matches() == [(13, evidence.format(7, 8))]

    # Twice the records, and twice those with each name: the parts of the score change, and not their sum.
    namesakes = map(record, ["Maeve|Abbot", "Maeve|Bell", "Colm|Kirkby", "Dara|Kirkby"])
    project.append("customers", rows(5, [*namesakes, *crowd(252, seed=1)]))
    assert matches() == [(13, evidence.format(8, 9))]

    assert "int_identity__records.first_word" in columns_holding(project, ["wystan"])
    project.vars["identity_bridging"] = "always"
    project.set_overrides([{"action": "erase", "alias_id": alias_id("customer_id", "1 0")}])
    project.build("identity__links")
    assert not columns_holding(project, ["wystan"])
