"""The results, as Markdown tables and a chart."""

from dataclasses import dataclass

from benchmarks.measure import Cost


@dataclass
class Figure:
    """Our cost beside another's. With `times_faster` the ratio is theirs to ours, else ours to theirs."""

    work: str
    ours: Cost
    against: str
    theirs: Cost
    times_faster: bool = False

    @property
    def ratio(self):
        ratio = self.ours.warehouse_s / self.theirs.warehouse_s
        return 1 / ratio if self.times_faster else ratio

    def row(self):
        return {
            "Work": self.work,
            "Warehouse s": f"{self.ours.warehouse_s:.1f}",
            "Command s": f"{self.ours.command_s:.1f}",
            "Memory MB": f"{self.ours.memory_mb:,.0f}",
            "Scratch MB": f"{self.ours.scratch_mb:,.0f}",
            "Against": f"{self.against}, {self.theirs.warehouse_s:.1f} s",
            "Ratio": f"{self.ratio:.2f}x {'as fast' if self.times_faster else 'the time'}",
        }


def markdown(results):
    """One table for each run of rows with the same columns."""
    lines, columns = [], None
    for result in results:
        row = result.row() if isinstance(result, Figure) else result
        if list(row) != columns:
            columns = list(row)
            lines += ["", f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]
        lines.append(f"| {' | '.join(map(str, row.values()))} |")
    return "\n".join(lines)


def draw(figures, path):
    from matplotlib import pyplot

    chart, axes = pyplot.subplots(figsize=(9, 0.55 * len(figures) + 1), layout="constrained")
    for offset, colour, side in [(-0.2, "#2563eb", "ours"), (0.2, "#a8b0bd", "theirs")]:
        seconds = [getattr(figure, side).warehouse_s for figure in figures]
        names = ["identity_resolution" if side == "ours" else figure.against for figure in figures]
        bars = axes.barh([place + offset for place in range(len(figures))], seconds, 0.38, color=colour)
        labels = [f"{value:.1f} s  {name}" for value, name in zip(seconds, names, strict=True)]
        axes.bar_label(bars, labels, padding=4, fontsize=8)
    axes.set_yticks(range(len(figures)), [figure.work for figure in figures], fontsize=9)
    axes.invert_yaxis()
    axes.margins(x=0.25)
    axes.set_xlabel("Warehouse seconds; shorter is better")
    axes.spines[["top", "right"]].set_visible(False)
    chart.savefig(path, dpi=110)
