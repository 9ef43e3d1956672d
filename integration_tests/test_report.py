"""`dbt-identity report` on a built project, read in a real browser with the network off."""

import json
import os
import shutil
import sys
from contextlib import contextmanager
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright
from typer.testing import CliRunner

from dbt_identity.cli import app
from dbt_identity.report.page import write_page
from dbt_identity.report.reading import DbtProject, read_results

SCRIPT = "<script>window.hit=1</script>"
QUOTED = "o'b\"r\\n&amp;<b>{{x}}</b>"
IMAGE = "<img src=x onerror=hit=1>"
LINK = '<a href="x.html">l</a>'
PRIVATE = ["private-laptop", "private-second", "private@example.com", "private-typo", "private.example"]
AS_OF = datetime(2024, 3, 11)


def visits():
    """Ten weeks in which one visitor in four signs in, and from the last two days the rest carry 'null'."""
    for days_ago in range(1, 71):
        for visitor in range(60):
            broken = "null" if days_ago <= 2 else None
            user_id = broken if visitor % 4 else f"u{visitor}"
            yield f"d{visitor}", user_id, None, AS_OF - timedelta(days=days_ago, minutes=-visitor)
    noon = AS_OF - timedelta(days=9, hours=12)
    yield "private-laptop", QUOTED, "private@example.com", noon
    yield "private-laptop", "private-second", "private-typo", noon + timedelta(hours=4)
    yield "private-laptop", IMAGE, "noreply@private.example", noon + timedelta(hours=8)
    yield SCRIPT, QUOTED, SCRIPT, noon
    yield LINK, QUOTED, None, noon


def report(folder, *options):
    return CliRunner().invoke(app, ["report", f"--project-dir={folder}", *options])


@pytest.fixture(scope="module")
def shop(new_project):
    project = new_project()
    columns = {"anonymous_id": "text", "user_id": "text", "email": "text", "seen": "timestamp"}
    project.create_table("visits", columns, list(visits()))
    source = {
        "source": ["raw", "visits"],
        "identifiers": {"anonymous_id": "anonymous_id", "user_id": "user_id", "email": "email"},
        "timestamp": "seen",
        "events": True,
    }
    project.vars["identity_as_of"] = f"{AS_OF:%Y-%m-%d}"
    project.vars["identity_sources"] = [
        {"name": "<i>web</i>", "where": "anonymous_id <> 'd0'", **source},
        {"name": "app", "where": "anonymous_id = 'd0'", **source},
    ]
    project.build()
    results = read_results(DbtProject(project_dir=project.path), 30, f"user_id:{QUOTED}", progress=print)
    traces = [file.read_bytes() for name in ("logs", "target") for file in (project.path / name).rglob("*.*")]
    return SimpleNamespace(project=project, results=results, traces=b"".join(traces))


@pytest.fixture(scope="module")
def browser():
    executable = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not executable and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH")
    assert executable, "CI must install chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=["--disable-gpu", "--disable-quic"])


@contextmanager
def opened(browser, file, width):
    """The page, which must ask for nothing else and raise no error."""
    requests, errors = [], []
    with browser.new_context(offline=True, viewport={"width": width, "height": 900}) as context:
        context.set_default_timeout(120_000)
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(file.as_uri())
        yield page
    assert (requests, errors) == ([file.as_uri()], [])


def test_the_results_are_the_warehouses(shop):
    results = shop.results
    assert [day["event_date"] for day in results["daily"][::29]] == ["2024-02-10", "2024-03-10"]
    assert [day["rejected_rate_pct"] for day in results["daily"][-3:]] == [0, 75, 75]
    assert results["daily_by_source"][-1]["event_date"] == "2024-03-10"
    assert {day["stitch_rate_pct"] for day in results["daily_by_source"][-2:]} == {23.73, 100}
    assert {row["resolution"]: row["events"] for row in results["resolutions"]} == {
        "direct": 15 * 70 + 5,
        "anonymous": 45 * 70,
    }
    assert {row["cause"] for row in results["findings"]["rows"]} == {"placeholder"}
    assert results["explanation"]["subject"]["alias"] == QUOTED


def test_no_identifier_is_left_in_dbts_files(shop):
    assert b"identity_resolution" in shop.traces
    assert not [value for value in [*PRIVATE, "&amp;<b>"] if value.encode() in shop.traces]


def test_raw_identifiers_appear_only_on_request(shop, tmp_path):
    values = [*PRIVATE, "window.hit", "onerror=hit", "{{x}}", "x.html"]
    for show_identifiers in (True, False):
        write_page(shop.results, tmp_path / "report.html", show_identifiers)
        page = (tmp_path / "report.html").read_text(encoding="utf-8")
        assert [value for value in values if value in page] == (values if show_identifiers else [])
        assert '<code class="value">null</code>' in page


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize("width", [1280, 360])
def test_the_charts_draw_offline_and_aliases_stay_text(shop, browser, tmp_path, width):
    write_page(shop.results, tmp_path / "report.html", show_identifiers=True)
    with opened(browser, tmp_path / "report.html", width) as page:
        assert page.locator("h2").first.inner_text() == "Findings"
        charts = page.locator(".chart").all()
        assert len(charts) == 9
        assert all(chart.locator(".trace path").count() for chart in charts)
        assert page.locator("#chart-rejected_rate_pct .trace .point").count() >= 2
        assert page.locator("#chart-stitch_rate_pct .trace .point").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width

        assert page.evaluate("window.hit") is None
        assert page.locator("main :is(script, img, a, i)").count() == 0
        assert SCRIPT in page.locator("#rejected .value").all_text_contents()
        assert QUOTED in page.locator("#person .value").all_text_contents()
        labels = page.locator("#chart-graph .annotation-text").all_text_contents()
        assert {f"user_id{QUOTED}", f"anonymous_id{LINK}", f"anonymous_id{SCRIPT[:27]}…"} <= set(labels)
        assert IMAGE in page.locator("#chart-timeline .legendtext").all_text_contents()
        assert "<i>web</i>" in page.locator("#chart-total_events .legendtext").all_text_contents()


@pytest.mark.warehouses("duckdb")
def test_an_unbuilt_project_gets_a_message_and_then_a_report_without_events(project, tmp_path):
    project.create_table("contacts", {"email": "text"}, [("one@example.com",)])
    project.save()
    sources = [{"name": "crm", "source": ["raw", "contacts"], "identifiers": {"email": "email"}}]
    output = tmp_path / "new folder/report.html"
    options = [f"--vars={json.dumps({'identity_sources': sources})}", f"--output={output}"]

    result = report(project.path, *options)
    assert result.exit_code == 1
    assert "does not exist. Run `dbt build" in result.stderr
    assert not output.exists()

    project.vars["identity_sources"] = sources
    project.build()
    result = report(project.path, *options, "--explain=email: One@Example.com")
    assert result.exit_code == 0, result.stderr
    assert "there are no rates to check" in output.read_text(encoding="utf-8")


@pytest.fixture
def dbt_on_path(tmp_path, monkeypatch):
    """Puts a program named dbt on PATH that fails with the given text and its arguments."""

    def install(message):
        program = tmp_path / "dbt"
        program.write_text(f"#!{sys.executable}\nimport sys\nsys.exit({message!r} + repr(sys.argv))")
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))

    return install


def test_the_users_own_dbt_gets_the_options(dbt_on_path, tmp_path):
    dbt_on_path("Could not find adapter type snowflake!")
    options = [f"--profiles-dir={tmp_path}", "--profile=shop", "--target=prod", "--vars={a: $HOME}"]
    result = report(tmp_path, *options)
    assert result.exit_code == 1
    assert "name it with --dbt" in result.stderr
    assert all(repr(option) in result.stderr for option in [f"--project-dir={tmp_path}", *options])


def test_our_dbt_steps_in_where_the_users_lacks_duckdb(dbt_on_path, tmp_path):
    dbt_on_path("Could not find adapter type duckdb!")
    result = report(tmp_path)
    assert "Run this in a dbt project" in result.stderr
    assert "adapter" not in result.stderr
