"""What matching learns from a whole table: that many fields are wrong, or that a value is common."""

import pytest
from harness.match_cases import APART, FIELDS, crowd, record

pytestmark = pytest.mark.warehouses("duckdb")


def test_twins_stay_apart_in_data_with_many_wrong_fields(project):
    rows = crowd(1500)
    for n, field in enumerate(["first_name", "last_name", "birth_date"] * 120):
        year = int(rows[n]["birth_date"][:4]) + 3
        rows.append(rows[n] | {field: f"{year}-12-30" if field == "birth_date" else rows[-n - 400][field]})
    twins = [record(text) for case in APART if case.startswith("twins") for text in APART[case]]
    project.create_table(
        "customers",
        dict.fromkeys(("id", *FIELDS), "text"),
        [
            row | {"id": f"{it} {n}"}
            for it, some in [("noisy", rows), ("twin", twins)]
            for n, row in enumerate(some)
        ],
    )
    source = {"name": "customers", "source": ["raw", "customers"], "identifiers": {"customer_id": "id"}}
    project.vars["identity_sources"] = [source | {"match": {field: field for field in FIELDS}}]
    project.build("identity__links")
    links = project.rows("identity__links")
    assert sum("birth_date different" in link["evidence"] for link in links) > 50
    assert not [link for link in links if link["alias"].startswith("twin")]


def test_common_values_match_together_with_no_street_device_or_phone(project):
    """31 records have the surname and 31 the postcode, so neither is a block alone."""
    rows = [row | {"id": f"crowd {n}"} for n, row in enumerate(crowd(510))]
    for row, other in zip(rows[:29], rows[29:], strict=False):
        row["last_name"], other["postcode"] = "Smith", "10401"
    rows += [record(f"{name}|Smith|||10401") | {"id": name} for name in ("Bill", "William")]
    project.create_table("customers", dict.fromkeys(("id", *FIELDS), "text"), rows)
    match = {field: field for field in ("first_name", "last_name", "postcode")}
    source = {"name": "customers", "source": ["raw", "customers"], "identifiers": {"customer_id": "id"}}
    project.vars["identity_sources"] = [source | {"match": match}]
    project.build("identity__links")
    evidence = "first_name nickname +7, last_name same +4, address +4 (postcode same), chance -9"
    assert [(row["alias"], row["outcome"], row["evidence"]) for row in project.rows("identity__links")] == [
        ("Bill", "used", evidence)
    ]
    assert not {"int_identity__evidence", "int_identity__walks"} & set(project.tables())
