"""What the report reads, and which identifiers reach a file."""

import pytest

from dbt_identity.report.page import write_page
from report.shop import IMAGE, LINK, PRIVATE, QUOTED, SCRIPT, WEB


def test_the_report_reads_the_builds_rates_resolutions_and_findings(shop):
    results = shop.results
    assert [day["event_date"] for day in results["daily"][::29]] == ["2024-02-10", "2024-03-10"]
    assert [day["rejected_rate_pct"] for day in results["daily"][-6:]] == [0, 75, 75, 75, 75, 75]
    assert results["daily_by_source"][-1]["event_date"] == "2024-03-10"
    assert {day["stitch_rate_pct"] for day in results["daily_by_source"][-2:]} == {23.73, 100}
    assert {row["resolution"]: row["events"] for row in results["resolutions"]} == {
        "direct": 15 * 70 + 5 + 3 + 12 + 13,
        "stitched": 3,
        "anonymous": 45 * 70,
    }
    assert {row["cause"] for row in results["findings"]["rows"]} == {"placeholder"}
    assert results["findings_run"]["checked_as_of"] == results["as_of"] == "2024-03-11"
    assert results["explanation"]["subject"]["alias"] == QUOTED


def test_no_identifier_is_left_in_dbts_files(shop):
    assert b"identity_resolution" in shop.traces
    assert not [value for value in [*PRIVATE, "&amp;<b>"] if value.encode() in shop.traces]


def test_raw_identifiers_appear_only_on_request(shop, tmp_path):
    values = [*PRIVATE, "jo.doe@", "window.hit", "onerror=hit", "{{x}}", "x.html"]
    for show_identifiers in (True, False):
        write_page(shop.results, tmp_path / "report.html", show_identifiers)
        page = (tmp_path / "report.html").read_text(encoding="utf-8")
        assert [value for value in values if value in page] == (values if show_identifiers else [])
        assert '<code class="value">null</code>' in page


@pytest.mark.warehouses("duckdb")
def test_aliases_and_names_stay_text(shop, open_report):
    page = open_report(shop.results)
    for frame in page.locator(".frame").all():
        frame.focus()
        for _ in range(6):
            page.keyboard.press("ArrowRight")
            assert page.locator("main :is(script, img, a, i)").count() == 0
    assert page.evaluate("window.hit") is None
    assert SCRIPT in page.locator("#rejected .value").all_text_contents()
    assert QUOTED in page.locator("#person .value").all_text_contents()
    labels = page.locator("#chart-graph .annotation-text").all_text_contents()
    assert {f"user_id{QUOTED}", f"anonymous_id{LINK}", f"anonymous_id{SCRIPT[:27]}…"} <= set(labels)
    assert f"user_id {IMAGE}" in page.locator(".key li").all_text_contents()
    assert WEB in page.locator(".key li").all_text_contents()
    page.locator("#rates .frame").first.press("End")
    assert WEB in page.locator("#spoken").text_content()
