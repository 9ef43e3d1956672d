"""Puts the results, the charts and Plotly itself into one HTML file."""

import json
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path

import plotly.graph_objects as go
from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from dbt_identity.report import charts, person
from dbt_identity.report.privacy import without_identifiers
from dbt_identity.report.reading import Row
from dbt_identity.resolutions import RESOLUTIONS

_MOST_SOURCES = len(charts.PALETTE) - 1
_METRICS = {metric.column: metric for metric in charts.METRICS + charts.OTHER_METRICS}


def write_page(results: Row, output: Path, show_identifiers: bool) -> None:
    if not show_identifiers:
        results = without_identifiers(results)
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters.update(number=_number, figure=_figure)
    page = environment.get_template("report.html.jinja").render(
        results,
        show_identifiers=show_identifiers,
        read_at=datetime.now(UTC),
        plotly_js=get_plotlyjs(),
        sizes_chart=charts.sizes_chart(results["sizes"]),
        **(_health(results) if results["has_events"] else {}),
        **(_person(results["explanation"]) if results["explanation"] else {}),
    )
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(page, encoding="utf-8")


def _health(results: Row) -> Row:
    findings = results["findings"]["rows"]
    by_cause = defaultdict(list)
    for finding in findings:
        by_cause[finding["cause"]].append(finding)
    alarms = [finding for finding in findings if finding["severity"] in charts.SEVERITY_COLOURS]
    alarmed = {finding["metric"] for finding in alarms}
    days_by_source = _days_by_source(results, alarms)
    return {
        "metrics": _METRICS,
        "alarms": alarms,
        "findings_by_cause": list(by_cause.values()),
        "resolution_meanings": RESOLUTIONS,
        "daily_charts": [
            (metric, charts.daily_chart(metric, days_by_source, alarms))
            for metric in _METRICS.values()
            if metric in charts.METRICS or metric.column in alarmed
        ],
    }


def _days_by_source(results: Row, alarms: list[Row]) -> dict[str | None, list[Row]]:
    """The total, and as many sources as a chart has colours for: those with an alarm, then the largest."""
    rows = results["daily_by_source"]
    events: Counter[str] = Counter()
    for row in rows:
        events[row["source_name"]] += row["total_events"]
    alarmed = {alarm["source_name"] for alarm in alarms}
    sources = sorted(events, key=lambda name: (name not in alarmed, -events[name], name))[:_MOST_SOURCES]
    return {None: results["daily"]} | {
        name: [row for row in rows if row["source_name"] == name] for name in sources
    }


def _person(explanation: Row) -> Row:
    links = person.drawn_links(explanation)
    has_graph = links or explanation["subject"]["state"] == "known"
    return {
        "drawn_links": explanation["links"] | {"rows": links},
        "graph_chart": person.graph_chart(explanation, links) if has_graph else None,
        "timeline_chart": person.timeline_chart(explanation) if explanation["windows"]["rows"] else None,
    }


def _number(value: float | None, unit: str = "") -> str:
    return "" if value is None else f"{value:,.2f}".rstrip("0").removesuffix(".") + unit


def _figure(figure: go.Figure) -> Row:
    plain: Row = json.loads(figure.to_json())
    return plain
