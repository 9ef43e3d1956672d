"""The figures at the top, the findings, the charts of the daily rates, and how often each rule is right."""

import pytest
from reference import alias_id

from report.shop import WEB

pytestmark = pytest.mark.warehouses("duckdb")

LONG_NAMES = [f"segment_production_storefront_{number}_page_views" for number in range(8)]
MARKS = "chart => chart.data.filter(trace => trace.name == 'alarm').map(trace => [trace.x, trace.y])"
PIXEL = "(chart, day) => chart._fullLayout.xaxis._offset + chart._fullLayout.xaxis.d2p(day)"


def card(page, metric):
    return page.locator(f"#rates .card:has(#chart-{metric})")


def hover(page, metric, day):
    chart = page.locator(f"#chart-{metric}")
    chart.scroll_into_view_if_needed()
    box = chart.bounding_box()
    page.mouse.move(box["x"] + chart.evaluate(PIXEL, day), box["y"] + 60)
    label = chart.locator(".hoverlayer .legend", has_text=day)
    return label.text_content()


def with_long_names(results):
    days = [day for day in results["daily_by_source"] if day["source_name"] == WEB]
    return results | {"daily_by_source": [day | {"source_name": name} for name in LONG_NAMES for day in days]}


def test_the_page_leads_with_what_was_resolved_and_says_what_its_numbers_are(shop, open_report):
    page = open_report(shop.results, java_script_enabled=False)
    assert page.locator("main p").first.inner_text() == (
        "69 devices and 41 other aliases became 37 identified people and 45 anonymous visitors. "
        "3 events gained a person since 2024-01-01."
    )
    tiles = [tile.locator("dd").all_inner_texts() for tile in page.locator(".totals .card").all()]
    assert [figure for figure, _meaning in tiles] == ["37", "45", "3", "25.6%"]
    assert tiles[-1][1] == "Of all 4,236. Without the package, 25.6% name one."
    assert card(page, "rejected_rate_pct").locator(".latest").inner_text() == "75% on 2024-03-10"
    assert "raised an error" in page.locator("header").inner_text()


def test_a_bug_of_five_days_is_dated_from_its_first(shop, open_report):
    page = open_report(shop.results)
    assert page.locator("#findings h3").first.inner_text() == "Error Placeholder since 2024-03-06"
    assert f"run identity_explain on {alias_id('user_id', 'null')}." in page.inner_text("#findings")
    shaded = page.locator("#chart-rejected_rate_pct").evaluate("chart => chart.layout.shapes")
    assert [(shape["x0"], shape["x1"]) for shape in shaded] == [("2024-03-06", "2024-03-10")]


def test_only_a_day_with_an_alarm_names_one(shop, open_report):
    page = open_report(shop.results)
    assert "76.27% Error" in hover(page, "rejected_rate_pct", "2024-03-10")
    for day in ("2024-03-05", "2024-03-04", "2024-02-20"):
        label = hover(page, "rejected_rate_pct", day)
        assert "All sources: 0%" in label
        assert "error" not in label.lower()
    # This rate is zero on each day and in each source.
    assert all(f"{name}: 0%" in hover(page, "no_identifier_pct", "2024-03-10") for name in (WEB, "app"))
    assert page.locator("#chart-no_identifier_pct .ytick").all_text_contents() == ["0%", "0.5%", "1%"]


def test_an_alarm_is_drawn_at_its_own_value_or_not_at_all(shop, open_report):
    results = with_long_names(shop.results)
    real = next(row for row in results["findings"]["rows"] if row["metric"] == "rejected_rate_pct")
    alarm = real | {"event_date": "2024-03-10", "value": 76.27}
    total = alarm | {"source_name": None, "metric": "direct_rate_pct", "value": 25}
    week = total | {"check_name": "weekly_stitch_rate", "metric": "stitch_rate_pct", "value": 31.5}
    rows = [
        # Six sources have a line, and these seven have an alarm.
        *(alarm | {"source_name": name} for name in LONG_NAMES[:7]),
        total | {"event_date": "2024-01-15"},
        total | {"value": 99},
        week | {"event_date": "2024-03-04"},
        week | {"event_date": "2024-02-05"},
    ]
    page = open_report(results | {"findings": {"rows": rows, "total": len(rows)}})
    for metric, marks, unmarked in [
        ("rejected_rate_pct", [[["2024-03-10"], [76.27]]] * 6, "1 of its 7"),
        ("direct_rate_pct", [], "2 of its 2"),
        ("stitch_rate_pct", [[["2024-03-04", "2024-03-10"], [31.5, 31.5]]], "1 of its 2"),
    ]:
        assert page.locator(f"#chart-{metric}").evaluate(MARKS) == marks
        assert f"Not marked: {unmarked} alarms" in card(page, metric).inner_text()
    assert "25%  its week: 31.5% Error" in hover(page, "stitch_rate_pct", "2024-03-06")
    assert "Error" not in hover(page, "stitch_rate_pct", "2024-03-03")


def test_long_source_names_take_no_room_from_the_charts(shop, open_report):
    page = open_report(with_long_names(shop.results), width=360)
    assert page.locator("#rates .key li").all_inner_texts() == ["All sources", *LONG_NAMES[:6]]
    assert "6 of 8 sources are shown" in page.locator("#rates").inner_text()
    for chart in page.locator("#rates .chart").all():
        assert chart.locator(".nsewdrag").bounding_box()["height"] > 0.7 * chart.bounding_box()["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    label = hover(page, "total_events", "2024-03-01")
    assert all(f"…{number}_page_views" in label for number in range(6))


def test_each_rule_is_shown_with_how_often_it_is_right(shop, open_report):
    (windows,) = (row for row in shop.results["accuracy"] if row["rule"] == "time_window")
    assert windows["cases"] > 0
    windows.update(cases=70, right_pct=84.29, low_pct=74.01, high_pct=90.99)
    shop.results["accuracy"] += [
        windows | {"rule": "match", "band": band} for band in ("12 and over", "4 to 7")
    ]
    page = open_report(shop.results, java_script_enabled=False)
    rows = [row.locator("td").all_inner_texts() for row in page.locator("#accuracy tr:has(td)").all()]
    assert ["A device or phone joins two people, as the mailboxes spell one name", "0", "", ""] in rows
    assert [title for title, *_ in rows[-3:-1]] == [
        f"Two records match, with a score of {band}" for band in ("4 to 7", "12 and over")
    ]
    assert rows[-1] == ["The time decides who had a shared device", "70", "84.3%", "74% to 91%"]
    assert "Only people who sign in are in the sample" in page.inner_text("#accuracy")
