"""The results, as Markdown tables."""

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
