"""What all the Plotly figures share."""

import html
from textwrap import wrap

import plotly.graph_objects as go

# Each stands out from both the light and the dark page. report.css colours the text and the grid.
BLUE, GREY = "#4479e6", "#858f9e"
PALETTE = (BLUE, "#149c88", "#9a68d8", "#d0609a", "#3d9bc4", "#84932f", "#a67a58")
SEVERITY_COLOURS = {"error": "#e04545", "warn": "#c97c08"}
_CLEAR = "rgba(0, 0, 0, 0)"


def as_text(value: object) -> str:
    """Plotly reads tags in labels, so data must be escaped for it as for a page."""
    return html.escape(str(value), quote=False)


def hover_text(*lines: str) -> str:
    """Narrow enough for a phone. charts.js reads out `<br>` as a full stop, and `<br />` as a space."""
    return "<br>".join("<br />".join(map(as_text, wrap(line, 36, break_on_hyphens=False))) for line in lines)


def shortened(value: str) -> str:
    return value if len(value) <= 28 else value[:27] + "…"


def number(value: float | None, unit: str = "") -> str:
    return "" if value is None else f"{value:,.2f}".rstrip("0").removesuffix(".") + unit


def new_figure(height: int) -> go.Figure:
    axis = {"zeroline": False, "automargin": True, "fixedrange": True}
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
            "font": {"family": "Inter, system-ui, sans-serif", "size": 12},
            "paper_bgcolor": _CLEAR,
            "plot_bgcolor": _CLEAR,
            "showlegend": False,
            # Otherwise a finger on a chart cannot scroll the page.
            "dragmode": False,
            "hoverlabel": {"align": "left", "bordercolor": GREY},
            "xaxis": axis | {"showgrid": False},
            "yaxis": axis | {"ticklabelstandoff": 6},
        }
    )
