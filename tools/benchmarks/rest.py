"""The package's other parts, and its share of `dbt parse`."""

from statistics import median

from harness import PACKAGE_ROOT

from benchmarks.measure import run_dbt
from benchmarks.stage import on_release, one_row, share_models
from benchmarks.traffic import SOURCES, VISIT_IDENTIFIERS, check_events, load_batch, traffic_project

MONITORING = tuple(file.stem for file in (PACKAGE_ROOT / "models/monitoring").glob("*.sql"))
SIZES = [
    ("duckdb", "DuckDB, 100,000 events", 100_000),
    ("duckdb", "DuckDB, 10 million", 10_000_000),
    ("postgres", "PostgreSQL, 100,000", 100_000),
    ("postgres", "PostgreSQL, a million", 1_000_000),
]


def _part(cost, *endings):
    return sum(seconds for node, seconds in cost.nodes.items() if node.endswith(endings))


def _wide_table(project):
    """Seconds to copy the table `wide`, and to stitch it."""
    table = "{{ config(materialized='table') }}"
    stitch = f"identity_resolution.stitch(source('raw', 'wide'), {VISIT_IDENTIFIERS}, 'event_time')"
    project.write("models/wide_copy.sql", table + "select * from {{ source('raw', 'wide') }}")
    project.write("models/wide_stitched.sql", table + "{{ " + stitch + " }}")
    cost = run_dbt(project, "run", "--select", "wide_copy", "wide_stitched")
    summary = "select count(*), count(distinct merged_id), count(account_id) from "
    events = project.output("identity__events_stitched")
    assert one_row(project, summary + project.source("wide_stitched")) == one_row(project, summary + events)
    return cost.nodes["wide_copy"], cost.nodes["wide_stitched"]


def _run(project):
    return run_dbt(project, "run", "--select", "+package:identity_resolution")


def _erasure(project, before, alias_id):
    """The seconds of each release's first run after the erasure."""
    for rows in ([], [{"action": "erase", "alias_id": alias_id}]):
        project.set_overrides(rows)
        share_models(project, before)
        seconds = [_run(side).warehouse_s for side in (project, before)]
    events = project.output("identity__events_stitched")
    assert one_row(project, f"select count(*) from {events} where merged_id = '{alias_id}'") == (0,)
    return seconds


def _seconds(project, before):
    """Each work's seconds, for the two releases in turn."""
    both = (project, before)

    def in_turn(work):
        return [work(side).warehouse_s for side in both]

    full = [_run(side) for side in both]
    yield "Every model, built whole", [cost.warehouse_s for cost in full]
    yield "of which monitoring", [_part(full[0], *MONITORING)]
    yield "of which `identity__persons`", [_part(full[0], "__persons", "__person_updates")]
    yield "of which `identity__links`", [_part(full[0], "__links")]
    yield (
        "All the default dbt tests",
        in_turn(lambda side: run_dbt(side, "test", "--select", "identity_resolution")),
    )
    load_batch(project)
    yield "Every model, after 1% more rows", in_turn(_run)
    yield "Every model, with nothing new", in_turn(_run)
    check_events(project)
    (alias_id,) = one_row(project, f"select min(merged_id) from {project.output('int_identity__windows')}")
    assert alias_id, "No device is shared at this size, so there is nobody to explain. Raise --scale."
    explain = ("run-operation", "identity_explain", "--args", f"{{alias: '{alias_id}'}}")
    yield "`identity_explain`", in_turn(lambda side: run_dbt(side, *explain))
    more = ", ".join(f"event_id * {number} as more_{number}" for number in range(30))
    project.create_table_as("wide", f"select *, {more} from {project.source('visits')}")
    share_models(project, before)
    copied, stitched = zip(*map(_wide_table, both), strict=True)
    yield "`stitch` on the events with 40 columns", stitched
    # Both sides run one statement, and on PostgreSQL the first can take twice as long.
    yield "a plain copy of that table, the quicker of two", [min(copied)]
    yield "Every model, after an erasure", _erasure(project, before, alias_id)


def other_parts(options):
    columns = {}
    for database, name, events in SIZES:
        with (
            traffic_project(database, events, options, batches=1) as project,
            on_release(project, options.against) as before,
        ):
            columns[name] = dict(_seconds(project, before))
    for work in next(iter(columns.values())):
        yield {f"Warehouse seconds, one run: now / {options.against}": work} | {
            name: " / ".join(f"{seconds:.1f}" for seconds in column[work]) for name, column in columns.items()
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
