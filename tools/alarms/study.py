"""Prints the false-alarm and detection tables (see README.md), and fails if alarms are too many.

Every case is a full build on traffic that ends the day before identity_as_of, so no later sign-in can
reach it.
"""

import argparse
import itertools
import random
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import Project, open_warehouse
from rich.console import Console
from rich.progress import track

from alarms.cases import CLEAN_KINDS, ordinary, read_series, with_bug, with_business, with_campaign
from alarms.replay import Replay
from alarms.scenario import CAUSES

# Events a day, and how many cases. Small traffic is both the cheapest and the noisiest.
CASES_PER_KIND = {300: 22, 1_000: 20, 3_000: 7, 10_000: 1}
CASES_PER_BUG = {300: 6, 1_000: 4, 3_000: 2}
MOST_WARNED = 0.03
SETTINGS = {
    "Two days old": lambda traffic, bug: with_bug(traffic, bug, 2),
    "In a campaign": lambda traffic, bug: with_campaign(with_bug(traffic, bug, 2)),
    "3 to 13 days old": lambda traffic, bug: with_bug(
        traffic, bug, random.Random(-traffic.seed).randint(3, 13)
    ),
}
CONSOLE = Console(stderr=True, soft_wrap=True)


@dataclass
class Study:
    replay: Replay
    seeds: itertools.count
    share: float
    series: list

    def traffics(self, counts, label):
        sizes = [size for size, count in counts.items() for _ in range(round(count * self.share))]
        for size in track(sizes, label, console=CONSOLE, transient=True, disable=not CONSOLE.is_terminal):
            yield ordinary(next(self.seeds), size, self.series)

    def alarms(self, traffic):
        return [row for row in self.replay.findings(traffic) if row["severity"] != "info"]


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def false_alarms(study):
    """Prints their table, and returns whether they are few enough."""
    print_row("Clean traffic with", "Cases", "On the real series", "Warned", "Errors")
    totals = [0, 0, 0, 0]
    for kind in CLEAN_KINDS:
        outcomes = []
        for plain in study.traffics(CASES_PER_KIND, kind):
            traffic = with_business(plain, kind)
            alarms = study.alarms(traffic)
            is_error = any(row["severity"] == "error" for row in alarms)
            outcomes.append((1, bool(traffic.series), bool(alarms), is_error))
            if alarms:
                CONSOLE.print(f"False alarm: {traffic} {alarms}", markup=False)
        counts = [sum(column) for column in zip(*outcomes, strict=True)]
        totals = [total + count for total, count in zip(totals, counts, strict=True)]
        print_row(kind, *counts)
    print_row("All", *totals)
    cases, _, warned, failed = totals
    return warned <= MOST_WARNED * cases and not failed


def detections(study):
    sizes = ", ".join(f"{round(count * study.share)} of {size:,}" for size, count in CASES_PER_BUG.items())
    print(f"\nCases with the right cause and source, among {sizes} events a day\n")
    print_row("Bug", *SETTINGS)
    caught = errors = dated = 0
    for bug, cause in CAUSES.items():
        cells = []
        for lay_over in SETTINGS.values():
            by_size = dict.fromkeys(CASES_PER_BUG, 0)
            for plain in study.traffics(CASES_PER_BUG, bug):
                traffic = lay_over(plain, bug)
                alarms = study.alarms(traffic)
                right = [row for row in alarms if (row["cause"], row["source_name"]) == (cause, "web")]
                days_out = [abs((row["began_on"] - traffic.incidents[0].first_date).days) for row in right]
                is_dated = bool(right) and max(days_out) <= 1
                by_size[traffic.events_per_day] += bool(right)
                errors += any(row["severity"] == "error" for row in right)
                dated += is_dated
                if not is_dated:
                    CONSOLE.print(f"Missed or misdated: {traffic} {alarms}", markup=False)
            caught += sum(by_size.values())
            cells.append(", ".join(map(str, by_size.values())))
        print_row(bug, *cells)
    print(f"\nOf {caught} caught, {errors} were errors, and {dated} had the day right to within one.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--series", type=Path, help="a CSV file of daily First.Time.Visits and Returning.Visits"
    )
    parser.add_argument("--first-seed", type=int, default=10_000, help="tune on seeds below the default")
    parser.add_argument("--share", type=float, default=1, help="run this share of the cases")
    parser.add_argument("--only", choices=("clean", "bugs"), help="print one of the two tables")
    options = parser.parse_args()
    if options.share < 0.1:
        parser.error("--share must be at least 0.1, or some rows would have no case")
    if options.series and not options.series.is_file():
        parser.error(f"--series: there is no file {options.series}")
    series = read_series(options.series) if options.series else []
    with (
        tempfile.TemporaryDirectory() as folder,
        open_warehouse("duckdb", Path(folder)) as warehouse,
        Project(warehouse, Path(folder) / "project") as project,
    ):
        replay = Replay(project)
        # The bugs have seeds of their own, so that either table can be made alone.
        clean, bugs = (
            Study(replay, itertools.count(options.first_seed + n), options.share, series) for n in (0, 5_000)
        )
        is_quiet = options.only == "bugs" or false_alarms(clean)
        if options.only != "clean":
            detections(bugs)
    if not is_quiet:
        sys.exit(f"Clean traffic raised an error, or a warning in more than {MOST_WARNED:.0%} of cases.")


if __name__ == "__main__":
    main()
