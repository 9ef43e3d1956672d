"""Estimates what a first build and a day's run would bill on BigQuery, at a billion events."""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from datetime import timedelta
from pathlib import Path

import duckdb
from google.cloud.bigquery import LoadJobConfig
from harness import Project, open_warehouse
from harness.dbt_process import invoke

from dbt_identity.sample import Traffic, generate
from meter.bill import Meter

DAYS = 730
SCALED_TO = 1_000_000_000
# Each table's time of arrival, and its settings as a source.
TABLES = {
    "visits": (
        "loaded_at",
        {
            "identifiers": {"anonymous_id": "anonymous_id", "user_id": "user_id", "email": "email"},
            "timestamp": "event_time",
            "loaded_at": "loaded_at",
            "events": True,
            "event_id": "event_id",
            "session_id": "session_id",
            "columns": ["url"],
        },
    ),
    "hubspot_contacts": (
        "created_at",
        {"identifiers": {"hubspot_contact_id": "contact_id", "email": "email"}, "timestamp": "created_at"},
    ),
    "stripe_customers": (
        "created_at",
        {"identifiers": {"stripe_customer_id": "customer_id", "email": "email"}, "timestamp": "created_at"},
    ),
}
TYPES = {"VARCHAR": "string", "BIGINT": "int64", "TIMESTAMP": "timestamp"}


def create_sources(project, generated, meter):
    """The events are partitioned by their load time, as the manual advises."""
    for table, (_, settings) in TABLES.items():
        columns = {name: TYPES[kind] for name, kind, *_ in generated.execute(f"describe {table}").fetchall()}
        project.create_table(table, columns)
        if field := settings.get("loaded_at"):
            listed = ", ".join(f"{name} {kind}" for name, kind in columns.items())
            project.warehouse.drop_table(project.schema, table)
            creation = f"create table {project.source(table)} ({listed}) partition by date({field})"
            meter.bill(creation)
            project.warehouse.execute(creation)
    project.vars["identity_sources"] = [
        {"name": table, "source": ["raw", table], **settings} for table, (_, settings) in TABLES.items()
    ]


def load(project, generated, days):
    """Add the rows whose day of arrival meets the condition `days`."""
    file = project.path / "rows.parquet"
    for table, (arrival, _) in TABLES.items():
        generated.execute(f"copy (from {table} where cast({arrival} as date) {days}) to '{file}'")
        with file.open("rb") as rows:
            project.warehouse.connection.load_table_from_file(
                rows, f"{project.schema}.{table}", job_config=LoadJobConfig(source_format="PARQUET")
            ).result()


def metered_build(project, meter):
    """The bytes of `dbt build`, tests included, by node and by the table that is billed."""
    billed = defaultdict(Counter)

    def add(sql):
        node = re.search(r'"node_id": "(\w+)\.\w+\.(\w+)', sql)
        name = "other" if not node else "all dbt tests" if node[1] == "test" else node[2]
        billed[name].update({table.rsplit(".")[-1]: size for table, size in meter.bill(sql).items()})

    meter.forget()
    project.save()
    run = invoke(project.path, ["build"], add)
    assert run.success, run.output
    return billed


def report(first, daily, scale):
    def gb(sizes):
        return f"{sum(sizes) * scale / 1e9:,.0f}"

    print("| Node | First build, GB | A day, GB | The day's largest reads |\n|---|---|---|---|")
    for node in sorted(first | daily, key=lambda node: -daily[node].total()):
        largest = [f"{table} {gb([size])}" for table, size in daily[node].most_common(4) if gb([size]) != "0"]
        print(f"| {node} | {gb(first[node].values())} | {gb(daily[node].values())} | {', '.join(largest)} |")
    print("| Total |", " | ".join(gb(map(Counter.total, run.values())) for run in (first, daily)), "| |")


def main():
    parser = argparse.ArgumentParser(prog="make bench-bigquery ARGS=...", description=__doc__)
    parser.add_argument("--events", type=int, default=200_000, help="the size of the sample that is run")
    parser.add_argument("--seed", type=int, default=7)
    options = parser.parse_args()
    traffic = Traffic(seed=options.seed, days=DAYS, events_per_day=options.events // DAYS, long_ids=True)
    with (
        tempfile.TemporaryDirectory(prefix="identity-meter-") as name,
        open_warehouse("bigquery", Path(name)) as warehouse,
        Project(warehouse, Path(name) / "project") as project,
        duckdb.connect() as generated,
    ):
        generate(traffic, generated)
        (events,) = generated.execute("select count(*) from visits").fetchone()
        meter, runs = Meter(warehouse), []
        create_sources(project, generated, meter)
        for days, as_of in (("<", traffic.last_date), ("=", traffic.last_date + timedelta(days=1))):
            load(project, generated, f"{days} '{traffic.last_date}'")
            project.vars["identity_as_of"] = as_of.isoformat()
            runs.append(metered_build(project, meter))
    print(f"An estimate, not a bill: {events:,} events over {DAYS} days, scaled to {SCALED_TO:,}.\n")
    report(*runs, SCALED_TO / events)


main()
