"""Prints the false-alarm and detection tables of docs/monitoring.md, and fails if alarms are too many.

Every case is a full build on traffic that ends the day before identity_as_of, so no later sign-in can
reach it.
"""

import argparse
import itertools
import random
import sys
import tempfile
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from harness import Project, open_warehouse
from rich.console import Console
from rich.progress import track

from alarms.replay import Replay
from alarms.scenario import CAUSES, two_days_of
from dbt_identity.sample import Traffic

# Events a day, and how many cases. Small traffic is both the cheapest and the noisiest.
CLEAN_CASES = {300: 80, 1_000: 70, 3_000: 45, 10_000: 10, 30_000: 5}
CASES_PER_BUG = {300: 6, 1_000: 6, 3_000: 6}
SIGN_IN_SHARES = (0.15, 0.3, 0.8)
MOST_WARNED = 0.01


def cases(counts, seeds, share):
    """Traffic of each size, each with its own seed and last date."""
    for size, count in counts.items():
        for number in range(max(1, round(count * share))):
            seed = next(seeds)
            yield Traffic(
                seed=seed,
                last_date=date(2025, 1, 1) + timedelta(days=random.Random(seed).randrange(365)),
                events_per_day=size,
                sign_in_share=SIGN_IN_SHARES[number % len(SIGN_IN_SHARES)],
            )


def alarms_by_size(replay, traffics, label):
    found = {}
    console = Console(stderr=True)
    for traffic in track(list(traffics), label, console=console, transient=True):
        alarms = [row for row in replay.findings(traffic) if row["severity"] != "info"]
        found.setdefault(traffic.events_per_day, []).append(alarms)
        if alarms and not traffic.incidents:
            console.print(traffic, alarms)
    return found


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def false_alarms(replay, seeds, share):
    """Prints their table, and returns whether they are few enough."""
    found = alarms_by_size(replay, cases(CLEAN_CASES, seeds, share), "Clean traffic")
    print_row("Events a day", "Builds", "With any alarm", "With an error")
    for size, builds in [*found.items(), ("All", list(itertools.chain(*found.values())))]:
        warned = sum(map(bool, builds))
        failed = sum(any(row["severity"] == "error" for row in alarms) for alarms in builds)
        print_row(size, len(builds), warned, failed)
    return warned <= MOST_WARNED * len(builds) and not failed


def detections(replay, seeds, share):
    print_row("Bug: right cause / any alarm / builds", *CASES_PER_BUG)
    for bug, cause in CAUSES.items():
        broken = (
            replace(traffic, incidents=two_days_of(bug, traffic.last_date))
            for traffic in cases(CASES_PER_BUG, seeds, share)
        )
        cells = []
        for builds in alarms_by_size(replay, broken, bug).values():
            named = sum(any(row["cause"] == cause for row in alarms) for alarms in builds)
            cells.append(f"{named} / {sum(map(bool, builds))} / {len(builds)}")
        print_row(bug, *cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=10_000, help="tune on seeds below the default")
    parser.add_argument("--share", type=float, default=1, help="run this share of the cases")
    options = parser.parse_args()
    seeds = itertools.count(options.first_seed)
    with (
        tempfile.TemporaryDirectory() as folder,
        open_warehouse("duckdb", Path(folder)) as warehouse,
        Project(warehouse, Path(folder) / "project") as project,
    ):
        replay = Replay(project)
        is_quiet = false_alarms(replay, seeds, options.share)
        print()
        detections(replay, seeds, options.share)
    if not is_quiet:
        sys.exit(f"Clean traffic raised an error, or a warning in more than {MOST_WARNED:.0%} of builds.")


if __name__ == "__main__":
    main()
