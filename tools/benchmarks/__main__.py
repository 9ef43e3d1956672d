"""Runs the sections and prints their tables. Every answer is checked before its time counts."""

import argparse
from functools import partial

from harness.releases import RELEASES

from benchmarks import accuracy, daily, events, features, links, matching, rest, review, tenants, untidy
from benchmarks.figures import Figure, markdown

SECTIONS = {
    "duckdb": partial(links.against_splink, "duckdb", "DuckDB", links.SHAPES),
    "postgres": partial(links.against_splink, "postgres", "PostgreSQL", links.SHAPES[:2]),
    "events": events.events,
    "daily": partial(daily.days, "duckdb", "DuckDB", 20_000_000),
    "daily-postgres": partial(daily.days, "postgres", "PostgreSQL", 2_000_000),
    "daily-worst": daily.worst_day,
    "nothing-new": daily.nothing_new,
    "tenants": tenants.against_none,
    "hard": links.hard_graphs,
    "textbook": links.against_textbook,
    "rest": rest.other_parts,
    "features": features.all_on,
    "untidy": untidy.against_tidy,
    "parse": rest.parsing,
    "accuracy": accuracy.accuracy,
    "shops": accuracy.shops,
    "review": review.mixed_in_review,
    "matching": matching.public_sets,
    "matching-shops": matching.shops,
    "matching-scale": matching.many_records,
}

parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
parser.add_argument("--runs", type=int, default=3, help="how many runs each median is of")
parser.add_argument("--against", choices=RELEASES, default=[*RELEASES][-1], help="the release to run beside")
parser.add_argument("--seed", type=int, default=7)
parser.add_argument("--mean-size", type=float, default=5, help="aliases in a person of the link graphs")
parser.add_argument("--scale", type=float, default=1, help="multiplies every size, but not the labels")
parser.add_argument("--shops", nargs="+", choices=accuracy.SHOPS, default=list(accuracy.SHOPS))
parser.add_argument("--setups", nargs="+", choices=accuracy.SETUPS, default=list(accuracy.SETUPS))
parser.add_argument("--match-data", help="a folder with the public data sets that docs/performance.md lists")
parser.add_argument("--profile", action="store_true", help="also print each model's seconds")
options = parser.parse_args()

for name in options.only:
    results = list(SECTIONS[name](options))
    figures = [result for result in results if isinstance(result, Figure)]
    print(f"\n## {name}\n{markdown(results)}", flush=True)
    for figure in figures if options.profile else []:
        print(f"\n{figure.work}:", *(f"{node} {seconds:.2f}" for node, seconds in figure.ours.nodes.items()))
