"""The chart of how many people, households or companies there are of each size."""

from collections import Counter

import plotly.graph_objects as go

from dbt_identity.report.charts import BLUE, new_figure
from dbt_identity.report.reading import Row

_SIZE_BANDS = (1, 2, 3, 4, 5, 6, 11, 21, 51, 101, 1001)


def size_bands(rows: list[Row], size: str, count: str) -> dict[str, int]:
    """The sum of the column `count` in each band of the column `size`, from the least to the greatest."""
    counts: Counter[int] = Counter()
    for row in rows:
        counts[max(low for low in _SIZE_BANDS if low <= row[size])] += row[count]
    return {
        str(low) if low + 1 == following else f"{low}-{following - 1}" if following else f"{low}+": counts[
            low
        ]
        for low, following in zip(_SIZE_BANDS, (*_SIZE_BANDS[1:], None), strict=True)
        if counts and min(counts) <= low <= max(counts)
    }


def sizes_chart(bands: dict[str, int], things: str, members: str) -> go.Figure:
    figure = new_figure(height=250)
    figure.add_bar(
        x=list(bands),
        y=list(bands.values()),
        marker_color=BLUE,
        texttemplate="%{y:,}",
        textposition="outside",
        cliponaxis=False,
        hovertext=[f"{members}: {band}<br>{things}: {count:,}" for band, count in bands.items()],
        hoverinfo="text",
    )
    figure.update_layout(margin_t=20)
    figure.update_xaxes(type="category", title=members)
    figure.update_yaxes(visible=False)
    return figure
