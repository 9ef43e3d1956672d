"""Plotly figures of the rates, the resolutions and the sizes of people."""

import html
from collections import Counter
from dataclasses import dataclass

import plotly.graph_objects as go

from dbt_identity.report.reading import Row

INK, MUTED, GRID, BLUE, GREY = "#1c2430", "#5d6877", "#e9ecf1", "#2f5fd0", "#a9b2bf"
PALETTE = (BLUE, "#12917e", "#8a56c9", "#c2527f", "#5aa3d9", "#7d8a2e", "#8c6446")
SEVERITY_COLOURS = {"error": "#c62f2f", "warn": "#b86e00"}


@dataclass(frozen=True)
class Metric:
    column: str
    title: str
    meaning: str

    @property
    def unit(self) -> str:
        return "%" if self.column.endswith("_pct") else ""


METRICS = (
    Metric("stitch_rate_pct", "Stitch rate", "Events that belong to an identified person"),
    Metric("direct_rate_pct", "Direct rate", "Events that named their person themselves"),
    Metric("rejected_rate_pct", "Rejected rate", "Events that carried a rejected value"),
    Metric("consolidation_rate_pct", "Consolidation rate", "How many fewer people there are than devices"),
    Metric("shared_device_pct", "Shared-device rate", "Events on a device that several people use"),
    Metric("total_events", "Events", "Rows in the sources of events"),
)
# Charted only when a finding is about them.
OTHER_METRICS = (
    Metric("direct_visitor_pct", "Direct visitors", "Visitors with an event that named its person"),
    Metric("devices_per_100_events", "Devices per 100 events", "Rises when cookies do not last"),
    Metric("shared_session_id_pct", "Shared session ids", "Session ids seen on several devices"),
    Metric("repeated_session_pct", "Repeated sessions", "Sessions beyond the first to have an id"),
    Metric("unique_users", "Users", "Distinct people with an event"),
)
SIZE_BANDS = (1, 2, 3, 4, 5, 6, 11, 21, 51, 101, 1001)


def as_text(value: object) -> str:
    """Plotly reads tags in labels, so data must be escaped for it as for a page."""
    return html.escape(str(value), quote=False)


def new_figure(height: int) -> go.Figure:
    axis = {"gridcolor": GRID, "zeroline": False, "automargin": True, "fixedrange": True}
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
            "font": {"family": "Inter, system-ui, sans-serif", "size": 12, "color": MUTED},
            "showlegend": False,
            # Otherwise a finger on a chart cannot scroll the page.
            "dragmode": False,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
            "hoverlabel": {"bgcolor": "white", "bordercolor": GREY, "font": {"color": INK}},
            "xaxis": axis | {"showgrid": False},
            "yaxis": axis | {"ticklabelstandoff": 6},
        }
    )


def daily_chart(
    metric: Metric, days_by_source: dict[str | None, list[Row]], findings: list[Row]
) -> go.Figure:
    """The total, under the key None, and each source, with a mark for each finding on this metric."""
    figure = new_figure(height=170 + 12 * len(days_by_source))
    for index, (source, days) in enumerate(days_by_source.items()):
        figure.add_scatter(
            x=[day["event_date"] for day in days],
            y=[day[metric.column] for day in days],
            name=as_text(source or "All sources"),
            mode="lines" if len(days) > 14 else "lines+markers",
            line={"color": PALETTE[index % len(PALETTE)], "width": 1 if source else 2},
            zorder=0 if source else 1,
            cliponaxis=False,
        )
    for finding in findings:
        if finding["metric"] == metric.column and finding["event_date"]:
            days = days_by_source.get(finding["source_name"], days_by_source[None])
            _mark_alarm(figure, finding, {day["event_date"]: day[metric.column] for day in days})
    figure.update_layout(hovermode="x unified", showlegend=len(days_by_source) > 1)
    figure.update_xaxes(type="date", tickformat="%b %-d", hoverformat="%a %Y-%m-%d", nticks=6)
    if len(days_by_source[None]) <= 6:
        # Otherwise the ticks fall within days, and repeat.
        figure.update_xaxes(dtick="D1")
    figure.update_yaxes(rangemode="nonnegative", nticks=5, ticksuffix=metric.unit)
    figure.update_yaxes(autorangeoptions={"include": [0, 1]})
    return figure


def _mark_alarm(figure: go.Figure, finding: Row, values: dict[str, float | None]) -> None:
    colour = SEVERITY_COLOURS.get(finding["severity"], MUTED)
    figure.add_vline(x=finding["event_date"], line={"color": colour, "width": 1, "dash": "dot"})
    figure.add_scatter(
        x=[finding["event_date"]],
        y=[values.get(finding["event_date"]) or 0],
        name="alarm",
        mode="markers",
        marker={"color": colour, "size": 10, "line": {"color": "white", "width": 1.5}},
        text=[as_text(f"{finding['severity']}: {finding['check_name']}")],
        hovertemplate="%{text}<extra></extra>",
        showlegend=False,
        cliponaxis=False,
        zorder=2,
    )


def sizes_chart(sizes: list[Row]) -> go.Figure:
    """Identified people by their number of aliases. One long bar of passers-by would hide them."""
    people: Counter[int] = Counter()
    for row in sizes:
        if row["is_identified"]:
            people[max(low for low in SIZE_BANDS if low <= row["alias_count"])] += row["people"]
    labels = {
        low: str(low) if low + 1 == following else f"{low}-{following - 1}" if following else f"{low}+"
        for low, following in zip(SIZE_BANDS, (*SIZE_BANDS[1:], None), strict=True)
        if people and min(people) <= low <= max(people)
    }
    figure = new_figure(height=250)
    figure.add_bar(
        x=list(labels.values()),
        y=[people[low] for low in labels],
        marker_color=BLUE,
        texttemplate="%{y:,}",
        textposition="outside",
        cliponaxis=False,
        hovertemplate="%{y:,} people with %{x} aliases<extra></extra>",
    )
    figure.update_layout(margin_t=20)
    figure.update_xaxes(type="category", title="Aliases")
    figure.update_yaxes(visible=False)
    return figure
