"""Plotly figures of one person: their graph, and who had their shared devices when."""

from dataclasses import dataclass
from datetime import datetime, timedelta

import networkx as nx
import plotly.graph_objects as go

from dbt_identity.report.charts import BLUE, GREY, INK, PALETTE, SEVERITY_COLOURS, as_text, new_figure
from dbt_identity.report.reading import Row

_LINE_STYLES = {
    "Link that agrees": {"color": "#d5dae2", "width": 1},
    "Link refused": {"color": SEVERITY_COLOURS["error"], "width": 1, "dash": "dot"},
    "Link used": {"color": BLUE, "width": 1.5},
}
_NODE_STYLES = {
    "Theirs": {"color": BLUE, "size": 13},
    "Shared": {"color": PALETTE[1], "size": 14, "symbol": "diamond"},
    "Other": {"color": "white", "size": 11, "line": {"color": GREY, "width": 2}},
}
_ROOT = "root"
_START_OF_TIME, _END_OF_TIME = datetime(1970, 1, 1), datetime(2200, 1, 1)


@dataclass(frozen=True)
class Node:
    alias_type: str
    alias: str
    style: str


def graph_chart(explanation: Row) -> go.Figure:
    """The links that made the person as a tree from left to right, with the refused ones hanging off it."""
    links = explanation["links"]["rows"]
    nodes = _nodes(explanation)
    places = _tree_places(list(nodes), links)
    depth, rows = (max(place[axis] for place in places.values()) + 1 for axis in (0, 1))
    figure = new_figure(height=int(70 + 54 * rows))

    for name, style in _LINE_STYLES.items():
        points: list[tuple[float | None, float | None]] = []
        for link in links:
            if _line_name(link) == name:
                points += [*_curve(places[link["alias_id"]], places[link["other_alias_id"]]), (None, None)]
        if points:
            x, y = zip(*points, strict=True)
            figure.add_scatter(x=x, y=y, name=name, mode="lines", line=style, hoverinfo="skip")

    for name, marker in _NODE_STYLES.items():
        if drawn := {alias_id: node for alias_id, node in nodes.items() if node.style == name}:
            figure.add_scatter(
                x=[places[alias_id][0] for alias_id in drawn],
                y=[places[alias_id][1] for alias_id in drawn],
                hovertext=[as_text(f"{node.alias_type}: {node.alias}") for node in drawn.values()],
                hoverinfo="text",
                name=name,
                mode="markers",
                marker=marker,
            )
    for alias_id, node in nodes.items():
        value = as_text(_shortened(node.alias))
        is_subject = alias_id == explanation["subject"]["alias_id"]
        figure.add_annotation(
            x=places[alias_id][0],
            y=places[alias_id][1],
            text=f'{as_text(node.alias_type)}<br><span style="color:{INK}">'
            + (f"<b>{value}</b>" if is_subject else value)
            + "</span>",
            font_size=11,
            showarrow=False,
            yanchor="bottom",
            yshift=7,
            bgcolor="rgba(255,255,255,0.85)",
            borderpad=0,
        )
    # `meta` is the least width, in pixels, at which the labels do not collide.
    figure.update_layout(showlegend=True, meta={"least_width": 190 * depth})
    figure.update_xaxes(visible=False, range=[-0.5, depth - 0.5])
    figure.update_yaxes(visible=False, range=[rows - 0.7, -0.9])
    return figure


def _nodes(explanation: Row) -> dict[str, Node]:
    """By alias_id, strongest first. A value that is too common has links but no person."""
    nodes = {
        row["alias_id"]: Node(row["alias_type"], row["alias"], "Shared" if row["is_shared"] else "Theirs")
        for row in explanation["aliases"]["rows"]
    }
    subject = explanation["subject"]
    shared = {window["alias_id"] for window in explanation["windows"]["rows"]}
    ends = [(subject, "")] + [(link, end) for link in explanation["links"]["rows"] for end in ("", "other_")]
    theirs = {row[f"{end}alias_id"] for row, end in ends if row.get("outcome") in ("used", "redundant")}
    for row, end in ends:
        alias_id = row[f"{end}alias_id"]
        style = "Shared" if alias_id in shared else "Theirs" if alias_id in theirs else "Other"
        nodes.setdefault(alias_id, Node(row[f"{end}alias_type"], row[f"{end}alias"], style))
    return nodes


def _line_name(link: Row) -> str:
    return {"used": "Link used", "redundant": "Link that agrees"}.get(link["outcome"], "Link refused")


def _tree_places(alias_ids: list[str], links: list[Row]) -> dict[str, tuple[float, float]]:
    """(depth, row) for each alias. Each leaf has a row, and a parent sits in the middle of its children."""
    graph = nx.Graph()
    graph.add_edges_from(
        (link["alias_id"], link["other_alias_id"], {"weight": 0 if link["is_used"] else 1}) for link in links
    )
    # A root that is not drawn also holds together the parts of a person whose links were cut short.
    graph.add_edges_from((_ROOT, alias_id, {"weight": 2 + rank}) for rank, alias_id in enumerate(alias_ids))
    tree = nx.bfs_tree(nx.minimum_spanning_tree(graph), _ROOT)
    depths = nx.shortest_path_length(tree, _ROOT)
    rows: dict[str, float] = {}
    leaves = 0
    for alias_id in nx.dfs_postorder_nodes(tree, _ROOT):
        if children := [rows[child] for child in tree.successors(alias_id)]:
            rows[alias_id] = (min(children) + max(children)) / 2
        else:
            rows[alias_id] = leaves
            leaves += 1
    return {alias_id: (depths[alias_id] - 1, rows[alias_id]) for alias_id in alias_ids}


def _curve(start: tuple[float, float], end: tuple[float, float]) -> list[tuple[float, float]]:
    """An S between two columns, or a bow within one, so that no line runs through the nodes between."""
    bow = 1.2 if start[0] == end[0] else 0
    return [
        (
            start[0] + (end[0] - start[0]) * t + bow * t * (1 - t),
            start[1] + (end[1] - start[1]) * t * t * (3 - 2 * t),
        )
        for t in (step / 16 for step in range(17))
    ]


def timeline_chart(explanation: Row) -> go.Figure:
    """A bar for each window on the person's shared aliases."""
    windows = explanation["windows"]["rows"]
    person = explanation["subject"]["merged_id"]
    spans = [
        (datetime.fromisoformat(row["from_timestamp"]), datetime.fromisoformat(row["to_timestamp"]))
        for row in windows
    ]
    seen = [
        datetime.fromisoformat(row["first_seen_at"])
        for row in explanation["aliases"]["rows"]
        if row["first_seen_at"]
    ]
    bounds = [time for span in spans for time in span if _START_OF_TIME < time < _END_OF_TIME] or seen
    first, last = min(bounds, default=_START_OF_TIME), max(bounds, default=_END_OF_TIME)
    margin = max((last - first) / 12, timedelta(hours=1))
    first, last = first - margin, last + margin

    lanes = {row["alias_id"]: row for row in windows}
    others = list(dict.fromkeys(row["merged_id"] for row in windows if row["merged_id"] != person))
    figure = new_figure(height=80 + 52 * len(lanes))
    in_legend = set()
    for row, (start, end) in sorted(
        zip(windows, spans, strict=True), key=lambda pair: pair[0]["merged_id"] == person
    ):
        holder = as_text(_shortened(row["canonical_alias"]))
        if row["merged_id"] == person:
            name, colour = "This person", BLUE
        elif len(others) < len(PALETTE):
            name, colour = holder, PALETTE[1 + others.index(row["merged_id"])]
        else:
            name, colour = "Other people", GREY
        opens = "the start" if start == _START_OF_TIME else f"{start:%Y-%m-%d %H:%M}"
        closes = "now" if end == _END_OF_TIME else f"{end:%Y-%m-%d %H:%M}"
        figure.add_bar(
            y=[list(lanes).index(row["alias_id"])],
            base=[max(start, first)],
            x=[(min(end, last) - max(start, first)) / timedelta(milliseconds=1)],
            orientation="h",
            width=0.5,
            name=name,
            legendgroup=name,
            legendrank=0 if row["merged_id"] == person else 1,
            showlegend=name not in in_legend,
            # The outline keeps a few minutes at a kiosk visible among months.
            marker={"color": colour, "line": {"color": colour, "width": 1}},
            hovertext=[f"{holder}<br>from {opens} to {closes}"],
            hoverinfo="text",
        )
        in_legend.add(name)
    figure.update_layout(barmode="overlay", showlegend=True, meta={"least_width": 560})
    figure.update_xaxes(type="date", range=[first, last], fixedrange=False, showgrid=True)
    figure.update_yaxes(
        tickvals=list(range(len(lanes))),
        ticktext=[
            f"{as_text(row['alias_type'])} <br>{as_text(_shortened(row['alias']))} " for row in lanes.values()
        ],
        range=[len(lanes) - 0.5, -0.5],
        showgrid=False,
    )
    return figure


def _shortened(value: str) -> str:
    return value if len(value) <= 28 else value[:27] + "…"
