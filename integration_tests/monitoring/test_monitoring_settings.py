"""Monitoring's settings, as dbt parses them."""

import pytest
from harness.visits import add_visits, visit

pytestmark = [pytest.mark.warehouses("duckdb"), pytest.mark.slow]

BAD_SETTINGS = [
    ("identity_as_of", "04/03/2024", "year first"),
    ("identity_as_of", "2024-02-30", "year first"),
    ("identity_weekly_warn_points", "5%", "no % sign"),
    ("identity_weekly_warn_points", 12, "identity_weekly_error_points"),
    ("identity_device_warn_accounts", -1, "whole number"),
    ("identity_health_days", 30, "44 days"),
    ("identity_known_kiosks", "kiosk-1", "Give a list"),
    ("identity_elementary", "sure", "true or false"),
]


def test_a_bad_setting_fails_with_its_value_and_the_fix(project):
    add_visits(project, [visit(d="d1")])
    good = dict(project.vars)
    for name, value, fix in BAD_SETTINGS:
        project.vars = good | {name: value}
        run = project.dbt("parse", check=False)
        assert not run.success
        assert all(text in run.output for text in (name, str(value), fix)), run.output


def test_the_elementary_var_adds_its_tests_to_the_manifest(project):
    add_visits(project, [visit(d="d1")])

    def elementary_tests():
        nodes = project.dbt("parse").result.nodes.values()
        tests = [node.test_metadata for node in nodes if "identity_elementary" in node.tags]
        return {(test.namespace, test.name, test.kwargs.get("column_name")) for test in tests}

    assert elementary_tests() == set()

    # Parsing needs only the names of Elementary's tests. `make test-elementary` runs the real ones.
    project.write("dbt_packages/elementary/dbt_project.yml", {"name": "elementary"})
    for name in ("column_anomalies", "volume_anomalies"):
        macro = "{% test NAME(model) %}select {{ kwargs | length }}{% endtest %}".replace("NAME", name)
        project.write(f"dbt_packages/elementary/macros/{name}.sql", macro)
    project.vars["identity_elementary"] = True
    rates = ("stitch_rate", "direct_rate", "rejected_rate", "consolidation_rate", "shared_device")
    assert elementary_tests() == {
        ("elementary", "volume_anomalies", None),
        *(("elementary", "column_anomalies", f"{rate}_pct") for rate in rates),
    }
