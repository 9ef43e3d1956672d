"""The page is green only if the checks ran on the data that it shows."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from dbt_identity.report.freshness import why_unchecked
from dbt_identity.report.reading import DbtProject, read_results
from report.shop import AS_OF, COLUMNS, SOURCE, read_in_process

pytestmark = pytest.mark.warehouses("duckdb")


def verdict(page):
    """The page's badges, less those of notes, and the reason that it gives for doubt."""
    return page.locator(".card:not(.info) .badge").all_inner_texts(), "".join(
        page.locator("#unchecked").all_inner_texts()
    )


@pytest.mark.slow
def test_a_build_that_fails_before_the_checks_is_not_green(project, open_report):
    def read():
        return open_report(read_in_process(project), java_script_enabled=False)

    project.create_table("visits", COLUMNS, [("d", "u", None, AS_OF - timedelta(hours=1))])
    project.write("models/staged.sql", "select * from {{ source('raw', 'visits') }}")
    source = {key: value for key, value in SOURCE.items() if key != "source"}
    project.vars = {
        "identity_as_of": "2024-03-11",
        "identity_sources": [{"name": "web", "model": "staged", **source}],
    }
    started = datetime.now(UTC).replace(second=0, microsecond=0)
    project.build()
    page = read()
    assert verdict(page) == (["No alarm"], "")
    built, checked = re.findall(r"(?:data was built|checks ran) at (.+?) UTC", page.inner_text("body"))
    assert started <= datetime.fromisoformat(f"{built}Z") <= datetime.now(UTC)
    assert checked == built

    fails = {"monitoring": {"identity__findings": {"+pre-hook": "select missing"}}}
    project.config["models"] = {"identity_resolution": fails}
    assert project.build(check=False).statuses["identity__findings"] == "error"
    badges, reason = verdict(read())
    assert badges == ["Not checked"]
    assert "stopped part of the way" in reason

    project.config.clear()
    project.dbt("run", "--select=identity__findings")
    assert verdict(read()) == (["No alarm"], "")

    project.write("models/staged.sql", "select missing from {{ source('raw', 'visits') }}")
    failed = project.build(check=False)
    assert failed.statuses["identity__findings"] == "skipped"
    # The harness keeps dbt from writing this by itself.
    failed.result.write(str(project.path / "target/run_results.json"))
    command = DbtProject(project_dir=project.path)
    results = read_results(command, 30, 20, None, print)
    badges, reason = verdict(open_report(results, java_script_enabled=False))
    assert badges == ["Not checked"]
    assert "failed, so this page is of an earlier one" in reason
    assert not command.failed_at(results["last_table"].replace(project.identity_schema, "another_target"))
    assert not why_unchecked(results | {"failed_at": "2024-03-11 00:00:00"})

    project.vars["identity_as_of"] = "2024-03-12"
    badges, reason = verdict(read())
    assert badges == ["Not checked"]
    assert "as of 2024-03-11, and it is now 2024-03-12" in reason


def test_old_checks_show_their_age_and_unrecorded_ones_are_not_green(shop, open_report):
    shop.results["findings"] = {"rows": [], "total": 0}
    then = datetime.now(UTC) - timedelta(days=3, hours=1)
    shop.results["findings_run"]["started_at"] = f"{then:%Y-%m-%d %H:%M:%S}"
    shop.results["built_at"] = [f"{then:%Y-%m-%d %H:%M:%S}"]
    page = open_report(shop.results, java_script_enabled=False)
    for part in ("header", "#findings"):
        assert f"{then:%Y-%m-%d %H:%M} UTC, 3 days before this report" in page.inner_text(part)

    badges, reason = verdict(open_report(shop.results | {"findings_run": None}, java_script_enabled=False))
    assert badges == ["Not checked"]
    assert "no record" in reason
