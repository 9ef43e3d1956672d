"""Nothing overlaps or is cut off, with UUIDs and a device of five holders, on a desktop and a phone."""

from pathlib import Path

import pytest

from dbt_identity.report.page import write_page
from report.browsers import find_browser
from report.firefox import firefox_tab
from report.shop import COOKIES, FAMILY

pytestmark = pytest.mark.warehouses("duckdb")

FAULTS = Path(__file__).with_name("layout_faults.js").read_text().partition("\n")[2]
MARK_ALL = """() => {
    for (const input of document.querySelectorAll("[value=different]")) input.click();
    return document.querySelector("#rows").textContent;
}"""
WIDTHS = (1280, 390)


def test_all_text_fits_in_chromium_and_the_timeline_names_each_holder(shop, open_report):
    page = open_report(shop.family, WIDTHS[0])
    assert "different,email,jo.doe@" in page.evaluate(MARK_ALL)
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate(FAULTS) == []
    assert page.locator("#chart-timeline .nsewdrag").bounding_box()["width"] > 320

    names = [f"user_id {user}" for user in FAMILY]
    card = page.locator(".card:has(#chart-timeline)")
    assert card.locator(".key li").all_inner_texts() == names
    assert names[0] in " ".join(page.locator("#person > p").first.inner_text().split())
    assert page.locator("#chart-timeline .annotation").count() == 1
    refusal = page.locator("#links-refused .why").first.inner_text()
    assert refusal == (
        f"anonymous_id {COOKIES[0]} is crowded, and may use only its first link. "
        f"It is shared by {names[0]} and 4 more."
    )

    rows = [" ".join(row.split()) for row in card.locator("tr:has(td)").all_inner_texts()]
    assert rows[1] == f"{names[1]} anonymous_id {COOKIES[0]} from 2024-01-07 23:30 to 2024-01-09 23:30"
    frame = card.locator(".frame")
    for name in names * 2:
        frame.press("ArrowRight")
        assert page.locator("#spoken").text_content().startswith(name)
        label = page.locator("#chart-timeline .hovertext").bounding_box()
        assert 0 <= label["x"] < label["x"] + label["width"] <= 390

    frame.blur()
    page.add_style_tag(content=".case dd { margin: -16px -300px 0 0; padding-left: 0; word-spacing: 200px }")
    faults = " ".join(page.evaluate(FAULTS))
    assert "cut off: " in faults, "the check must see a fault that is there"
    assert " overlaps " in faults


def test_all_text_fits_in_firefox(shop, tmp_path):
    executable = find_browser("firefox-esr", "firefox")
    write_page(shop.family, tmp_path / "report.html", show_identifiers=True)
    with firefox_tab(executable, tmp_path / "profile") as tab:
        tab.open(tmp_path / "report.html", WIDTHS[0])
        assert "different,email,jo.doe@" in tab.evaluate(MARK_ALL)
        for width in WIDTHS:
            tab.resize(width)
            assert tab.evaluate(FAULTS) == []
