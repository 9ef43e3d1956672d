"""The charts of the daily rates, with their alarms."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from os.path import commonprefix

import plotly.graph_objects as go

from dbt_identity.report.charts import (
    BLUE,
    GREY,
    PALETTE,
    SEVERITY_COLOURS,
    as_text,
    new_figure,
    number,
    shortened,
)
from dbt_identity.report.reading import Row


@dataclass(frozen=True)
class Metric:
    column: str
    title: str
    meaning: str

    @property
    def unit(self) -> str:
        return "%" if self.column.endswith("_pct") else ""


_ALWAYS_CHARTED = (
    Metric("stitch_rate_pct", "Stitch rate", "Events that belong to an identified person"),
    Metric("direct_rate_pct", "Direct rate", "Events that named their person themselves"),
    Metric("rejected_rate_pct", "Rejected rate", "Events that carried a rejected value"),
    Metric("no_identifier_pct", "No-identifier rate", "Events that carried no usable identifier"),
    Metric("consolidation_rate_pct", "Consolidation rate", "How many fewer people there are than devices"),
    Metric("shared_device_pct", "Shared-device rate", "Events on a device that several people use"),
    Metric("total_events", "Events", "Rows in the sources of events"),
)
_CHARTED_ON_ALARM = (
    Metric("direct_visitor_pct", "Direct visitors", "Visitors with an event that named its person"),
    Metric("devices_per_100_events", "Devices per 100 events", "Rises when cookies do not last"),
    Metric("shared_session_id_pct", "Shared session ids", "Session ids seen on several devices"),
    Metric("repeated_session_pct", "Repeated sessions", "Sessions beyond the first to have an id"),
    Metric("known_sign_in_pct", "Known devices signed in", "Falls when sign-ins are not recorded"),
    Metric("many_device_pct", "People on many devices", "Identified people on three or more in a day"),
    Metric("switched_device_pct", "Switched devices", "Signed-in devices that named two people in a day"),
    Metric("largest_person_pct", "Largest person", "Devices of the person who had the most"),
    Metric("unique_users", "Users", "Distinct people with an event"),
)
METRICS = {metric.column: metric for metric in _ALWAYS_CHARTED + _CHARTED_ON_ALARM}
SEVERITIES = {"error": "Error", "warn": "Warning", "info": "Note"}
_TOTAL = "All sources"
_WEEKLY_CHECK = "weekly_stitch_rate"
# A finding and the daily health each round to two places.
_ROUNDING = 0.011


@dataclass(frozen=True)
class Line:
    """The health of one source, or of all, by date. It draws the findings about `sources`."""

    name: str
    label: str
    colour: str
    sources: tuple[str | None, ...]
    days: dict[str, Row]

    def value(self, day: str, metric: Metric) -> float | None:
        return self.days.get(day, {}).get(metric.column)


@dataclass(frozen=True)
class DailyChart:
    metric: Metric
    figure: go.Figure
    marked: list[Row]
    unmarked: list[Row]


def daily_lines(results: Row, alarms: list[Row]) -> list[Line]:
    """The total, and as many sources as a chart has colours for: those with an alarm, then the largest."""
    rows = results["daily_by_source"]
    events: Counter[str] = Counter()
    for row in rows:
        events[row["source_name"]] += row["total_events"]
    total = {row["event_date"]: row for row in results["daily"]}
    if len(events) == 1:
        return [Line(_TOTAL, _TOTAL, BLUE, (None, *events), total)]
    alarmed = {alarm["source_name"] for alarm in alarms}
    names = sorted(events, key=lambda name: (name not in alarmed, -events[name], name))
    return [Line(_TOTAL, _TOTAL, BLUE, (None,), total)] + [
        Line(
            name,
            _label(name, names),
            colour,
            (name,),
            {row["event_date"]: row for row in rows if row["source_name"] == name},
        )
        for name, colour in zip(names, PALETTE[1:], strict=False)
    ]


def legend(lines: list[Line]) -> list[tuple[str, str, str]]:
    """The name, colour and shape of each line."""
    return [(line.name, line.colour, "line") for line in lines]


def daily_charts(lines: list[Line], alarms: list[Row]) -> list[DailyChart]:
    charts = []
    for metric in METRICS.values():
        own = [alarm for alarm in alarms if alarm["metric"] == metric.column]
        if own or metric in _ALWAYS_CHARTED:
            marked = [alarm for alarm in own if _has_place(alarm, metric, lines)]
            unmarked = [alarm for alarm in own if alarm not in marked]
            charts.append(DailyChart(metric, _figure(metric, lines, marked), marked, unmarked))
    return charts


def is_weekly(alarm: Row) -> bool:
    return bool(alarm["check_name"] == _WEEKLY_CHECK)


def alarms_on(alarms: list[Row], line: Line, day: str) -> list[str]:
    """The severities raised on one day of one line. A week's alarm is not any one day's."""
    raised = {
        alarm["severity"]
        for alarm in alarms
        if alarm["event_date"] == day and alarm["source_name"] in line.sources and not is_weekly(alarm)
    }
    return [name for severity, name in SEVERITIES.items() if severity in raised]


def _label(name: str, names: list[str]) -> str:
    """Short enough to fit on a chart. A long name first loses the start that it shares with the others."""
    start = commonprefix(names)  # noqa: RUF071 (these are not paths)
    if start and shortened(name) != name:
        return shortened("…" + name.removeprefix(start))
    return shortened(name)


def _has_place(alarm: Row, metric: Metric, lines: list[Line]) -> bool:
    """Whether the chart has the alarm's line and days and, for one day, shows the value that raised it."""
    line = next((line for line in lines if alarm["source_name"] in line.sources), None)
    if line is None or alarm["value"] is None or alarm["event_date"] not in lines[0].days:
        return False
    if is_weekly(alarm):
        return _sunday(alarm) in lines[0].days
    value = line.value(alarm["event_date"], metric)
    return value is not None and abs(value - alarm["value"]) < _ROUNDING


def _figure(metric: Metric, lines: list[Line], alarms: list[Row]) -> go.Figure:
    days = list(lines[0].days)
    figure = new_figure(height=190)
    # Plotly adds each trace's nearest point to a day's label, so one unseen trace holds the whole label.
    figure.add_scatter(
        x=days,
        y=[lines[0].value(day, metric) or 0 for day in days],
        mode="none",
        hovertext=[_hover_text(metric, lines, alarms, day) for day in days],
        hovertemplate="%{hovertext}<extra></extra>",
    )
    drawn_only = {"hoverinfo": "skip", "cliponaxis": False}
    for line in reversed(lines):
        figure.add_scatter(
            x=days,
            y=[line.value(day, metric) for day in days],
            mode="lines" if len(days) > 14 else "lines+markers",
            line={"color": line.colour, "width": 2 if line is lines[0] else 1},
            **drawn_only,
        )
    if began := [alarm["began_on"] for alarm in alarms if alarm["began_on"]]:
        start = max(min(began), days[0])
        figure.add_vrect(x0=start, x1=days[-1], fillcolor=GREY, opacity=0.2, line_width=0, layer="below")
    # The findings come gravest first, and the gravest must end up on top.
    for alarm in reversed(alarms):
        colour = SEVERITY_COLOURS[alarm["severity"]]
        span = [alarm["event_date"], _sunday(alarm)] if is_weekly(alarm) else [alarm["event_date"]]
        figure.add_scatter(
            x=span,
            y=[alarm["value"]] * len(span),
            name="alarm",
            mode="lines" if is_weekly(alarm) else "markers",
            line={"color": colour, "width": 4},
            marker={"color": colour, "size": 9},
            **drawn_only,
        )
    figure.update_layout(hovermode="x unified", hoverdistance=-1)
    figure.update_xaxes(type="date", tickformat="%b %-d", hoverformat="%a %Y-%m-%d", nticks=5)
    figure.update_xaxes(spikecolor=GREY, spikethickness=-1)
    if len(days) <= 6:
        # Otherwise the ticks fall within days, and repeat.
        figure.update_xaxes(dtick="D1")
    values: list[float] = [line.value(day, metric) or 0 for line in lines for day in days] + [
        alarm["value"] for alarm in alarms
    ]
    low, high = min(0, *values), max(1, *values)
    # Less than a tick's step, so that no tick is below zero unless a value is.
    margin = (high - low) / 25
    figure.update_yaxes(nticks=5, ticksuffix=metric.unit, range=[low - margin, high + margin])
    return figure


def _hover_text(metric: Metric, lines: list[Line], alarms: list[Row], day: str) -> str:
    return "<br>".join(
        f'<span style="color:{line.colour}">●</span> {as_text(line.label)}: '
        + (number(line.value(day, metric), metric.unit) or "no value")
        + "".join(f" <b>{severity}</b>" for severity in alarms_on(alarms, line, day))
        + "".join(
            f"<br>  its week: {number(alarm['value'], metric.unit)} <b>{SEVERITIES[alarm['severity']]}</b>"
            for alarm in alarms
            if is_weekly(alarm)
            and alarm["source_name"] in line.sources
            and alarm["event_date"] <= day <= _sunday(alarm)
        )
        for line in lines
    )


def _sunday(alarm: Row) -> str:
    return str(date.fromisoformat(alarm["event_date"]) + timedelta(days=6))
