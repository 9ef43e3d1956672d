"""The package's other parts, and its share of `dbt parse`."""

from statistics import median

from harness import PACKAGE_ROOT

from benchmarks.measure import run_dbt
from benchmarks.stage import one_row
from benchmarks.traffic import SOURCES, VISIT_IDENTIFIERS, check_events, load_batch, traffic_project

MONITORING = ("health", "_counts", "counted_days", "findings", "faults", "rate_moves")
SIZES = [
    ("duckdb", "DuckDB, 100,000 events", 100_000),
    ("duckdb", "DuckDB, 10 million", 10_000_000),
    ("postgres", "PostgreSQL, 100,000", 100_000),
    ("postgres", "PostgreSQL, a million", 1_000_000),
]


def _part(cost, *endings):
    return sum(seconds for node, seconds in cost.nodes.items() if node.endswith(endings))


def _wide_table(project):
    """Seconds to copy the visits with 30 more columns, and to stitch them."""
    more = ", ".join(f"event_id * {number} as more_{number}" for number in range(30))
    project.create_table_as("wide", f"select *, {more} from {project.source('visits')}")
    table = "{{ config(materialized='table') }}"
    stitch = f"identity_resolution.stitch(source('raw', 'wide'), {VISIT_IDENTIFIERS}, 'event_time')"
    project.write("models/wide_copy.sql", table + "select * from {{ source('raw', 'wide') }}")
    project.write("models/wide_stitched.sql", table + "{{ " + stitch + " }}")
    cost = run_dbt(project, "run", "--select", "wide_copy", "wide_stitched")
    summary = "select count(*), count(distinct merged_id), count(account_id) from "
    events = project.output("identity__events_stitched")
    assert one_row(project, summary + project.source("wide_stitched")) == one_row(project, summary + events)
    return cost.nodes["wide_copy"], cost.nodes["wide_stitched"]


def _erasure(project, run, alias_id):
    project.set_overrides([])
    run()
    project.set_overrides([{"action": "erase", "alias_id": alias_id}])
    cost = run()
    events = project.output("identity__events_stitched")
    assert one_row(project, f"select count(*) from {events} where merged_id = '{alias_id}'") == (0,)
    return cost


def _seconds(project):
    def run():
        return run_dbt(project, "run", "--select", "+package:identity_resolution")

    full = run()
    tests = run_dbt(project, "test", "--select", "identity_resolution")
    load_batch(project)
    daily, unchanged = run(), run()
    check_events(project)
    windows = project.output("int_identity__windows")
    (alias_id,) = one_row(project, f"select min(merged_id) from {windows}")
    explain = run_dbt(project, "run-operation", "identity_explain", "--args", f"{{alias: '{alias_id}'}}")
    copied, stitched = _wide_table(project)
    return {
        "Every model, built whole": full.warehouse_s,
        "of which monitoring": _part(full, *MONITORING),
        "of which `identity__persons`": _part(full, "__persons", "__person_updates"),
        "of which `identity__links`": _part(full, "__links"),
        "Every model, after 1% more rows": daily.warehouse_s,
        "Every model, with nothing new": unchanged.warehouse_s,
        "Every model, after an erasure": _erasure(project, run, alias_id).warehouse_s,
        "All the default dbt tests": tests.warehouse_s,
        "`identity_explain`": explain.warehouse_s,
        "`stitch` on the events with 40 columns": stitched,
        "a plain copy of that table": copied,
    }


def other_parts(options):
    columns = {}
    for database, name, events in SIZES:
        with traffic_project(database, events, options, batches=1) as project:
            columns[name] = _seconds(project)
    for work in next(iter(columns.values())):
        yield {"Warehouse seconds, one run": work} | {
            name: f"{column[work]:.1f}" for name, column in columns.items()
        }


def parsing(options):
    with traffic_project("duckdb", 100_000, options) as project:
        project.vars["identity_sources"] = [SOURCES[n % 3] | {"name": f"source_{n}"} for n in range(30)]

        # dbt pays once for each kind of node, and any real project has these kinds already.
        project.write("models/own.sql", "select 1 as id")
        project.write("models/own.yml", "models: [{name: own, columns: [{name: id, data_tests: [unique]}]}]")
        project.write("tests/own_test.sql", "select * from {{ ref('own') }} where id is null")
        project.write("seeds/own_seed.csv", "id\n1\n")

        def seconds(packages):
            project.write("packages.yml", {"packages": packages})
            link = project.path / "dbt_packages" / "identity_resolution"
            for file in (link, project.path / "package-lock.yml"):
                file.unlink(missing_ok=True)
            project.dbt("deps")
            assert link.exists() == bool(packages)
            return run_dbt(project, "parse", "--no-partial-parse").command_s

        # The share is a small difference of large times, so it gets three times the runs.
        pairs = [(seconds([{"local": str(PACKAGE_ROOT)}]), seconds([])) for _ in range(3 * options.runs)]
        installed, bare = map(median, zip(*pairs, strict=True))
    yield {
        "`dbt parse`, 30 sources, s": f"{installed:.2f}",
        "Without the package": f"{bare:.2f}",
        "The package's share": f"{installed - bare:.2f}",
    }
