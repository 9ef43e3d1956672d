"""Puts the results, the charts and Plotly itself into one HTML file."""

import json
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

import plotly.graph_objects as go
from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from dbt_identity.report import accuracy, charts, daily, freshness, graph, links, review, sizes, timeline
from dbt_identity.report.privacy import short_id, without_identifiers
from dbt_identity.report.reading import Row
from dbt_identity.resolutions import RESOLUTIONS


def write_page(results: Row, output: Path, show_identifiers: bool) -> None:
    if not show_identifiers:
        results = without_identifiers(results)
    read_at = datetime.now(UTC)
    environment = Environment(
        loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    environment.filters.update(
        number=charts.number,
        size_bands=sizes.size_bands,
        sizes_chart=sizes.sizes_chart,
        alarms_on=daily.alarms_on,
        is_weekly=daily.is_weekly,
        time_and_age=lambda time: freshness.time_and_age(time, read_at),
        short_id=short_id,
        needs_cut=review.needs_cut,
        sightings=links.sightings,
        window_span=timeline.window_span,
        figure=_figure,
    )
    page = environment.get_template("report.html.jinja").render(
        results,
        show_identifiers=show_identifiers,
        read_at=read_at,
        why_unchecked=freshness.why_unchecked(results),
        plotly_js=get_plotlyjs(),
        **(_health(results) if results["has_events"] else {}),
        **(_person(results["explanation"], results["words"]) if results["explanation"] else {}),
        **(_review(results["review"]) if results["review"] else {}),
        rules=accuracy.rules(results) if results["accuracy"] else [],
    )
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(page, encoding="utf-8")


def _health(results: Row) -> Row:
    findings = results["findings"]["rows"]
    by_cause = defaultdict(list)
    for finding in findings:
        by_cause[finding["cause"]].append(finding)
    alarms = [finding for finding in findings if finding["severity"] in charts.SEVERITY_COLOURS]
    lines = daily.daily_lines(results, alarms)
    return {
        "metrics": daily.METRICS,
        "severities": daily.SEVERITIES,
        "alarms": alarms,
        "findings_by_cause": list(by_cause.values()),
        "resolution_meanings": RESOLUTIONS,
        "lines": lines,
        "daily_legend": daily.legend(lines),
        "daily_charts": daily.daily_charts(lines, alarms),
    }


def _review(cases: Row) -> Row:
    return {"doubt_bands": review.doubt_bands(cases), "row_format": review.row_format(cases)}


def _person(explanation: Row, words: Row) -> Row:
    shown = links.shown_links(explanation, words)
    drawn = [link for group in shown.values() for link in group.rows]
    has_graph = drawn or explanation["subject"]["state"] == "known"
    graph_charts = graph.graph_charts(explanation, drawn) if has_graph else []
    windows = timeline.in_time_order(explanation)
    return {
        "links": shown,
        "drawn_links": explanation["links"] | {"rows": drawn},
        "graph_charts": graph_charts,
        "graph_legend": graph.legend(graph_charts[0]) if graph_charts else [],
        "windows": windows,
        "timeline_chart": timeline.timeline_chart(explanation) if windows else None,
        "timeline_legend": timeline.legend(explanation),
    }


def _figure(figure: go.Figure) -> Row:
    plain: Row = json.loads(figure.to_json())
    return plain
