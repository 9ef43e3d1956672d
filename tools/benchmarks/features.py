"""Every optional feature at once, and each macro and command that users call."""

import sys
from pathlib import Path

from benchmarks.matching import MANY_RECORDS, SHOP_FIELDS
from benchmarks.measure import run_command, run_dbt
from benchmarks.stage import one_row
from benchmarks.traffic import SOURCES, VISIT_IDENTIFIERS, check_events, load_batch, traffic_project

SIZES = [("duckdb", "DuckDB, 5 million events", 5_000_000), ("postgres", "PostgreSQL, a million", 1_000_000)]
# The first records are the account holders'. Companies are of very uneven size.
CRM = """
    create table crm as
    with accounts as (
        select user_id, min(email) as email, row_number() over (order by user_id) - 1 as truth
        from visits where user_id is not null group by user_id
    ),
    employed as (select *, floor(pow(hash(truth, 5) % 10007 / 10007, 3) * 5000)::int as firm from records)
    select employed.* exclude truth, if(id = truth, user_id, null) as user_id,
        coalesce(if(id = truth, email, null), first_name || id || '@firm' || firm || '.com') as email,
        '+1212' || 2000000 + hash(truth, 6) % 7000000 as phone, 'firm' || firm || '.com' as website,
        ['free', 'team', 'business'][1 + id % 3] as plan, ['in', 'out', null][1 + id % 3] as choice,
        timestamp '2025-01-01' + to_seconds(id) as changed_at
    from employed left join accounts using (truth);
    create table old_people as select 'old_' || id // 2 as person_id, email from crm;
    create or replace table visits as select *, (hash(user_id) % 5000)::int as firm from visits
"""
CHOICES = {"opted_in": "choice = 'in'", "opted_out": "choice = 'out'", "timestamp": "changed_at"}
SETTINGS = {
    "identity_sources": [
        SOURCES[0] | {"company": {"group_id": "case when user_id is not null then firm end"}},
        *SOURCES[1:],
        {
            "name": "crm",
            "source": ["raw", "crm"],
            "identifiers": {"user_id": "user_id", "contact_id": "id", "email": "email", "phone": "phone"},
            "timestamp": "changed_at",
            "traits": {"plan": "plan", "first_name": "first_name"},
            "consent": {"email": CHOICES, "phone": CHOICES},
            "match": {field: field for field in SHOP_FIELDS},
            "company": {"group_id": "firm", "domain": "website"},
        },
    ],
    "identity_existing_ids": {
        "source": ["raw", "old_people"],
        "id": "person_id",
        "identifiers": {"email": "email"},
    },
    "identity_phone_region": "US",
    "identity_review": True,
    "identity_accuracy": True,
}
# Each feature's folder of models.
FOLDERS = ("matching", "groups", "consent", "companies", "existing", "accuracy", "people")
STITCHED = f"{VISIT_IDENTIFIERS}, 'event_time'"
MACROS = {
    "stitch": f"stitch(source('raw', 'visits'), {STITCHED})",
    "stitch_company": "stitch(source('raw', 'visits'), company={'group_id': 'firm'})",
    "restitch": f"restitch(ref('stitch'), {STITCHED})",
    "current_ids": "current_ids(ref('stitch'))",
    "aliases_as_of": "aliases_as_of(run_started_at.strftime('%Y-%m-%d %H:%M:%S'))",
}


def crm_project(database, events, options, batches=0):
    """With a record for every 20 events."""
    change = MANY_RECORDS.format(count=int(events * options.scale) // 20) + ";" + CRM
    return traffic_project(database, events, options, batches, change, more=["crm", "old_people"])


def _keep_for_diff(project):
    project.warehouse.create_schema(_earlier_schema(project))
    for table in ("identity__user_aliases", "identity__links", "identity__events_stitched"):
        copy = project.warehouse.relation(_earlier_schema(project), table)
        project.warehouse.execute(
            f"create table {copy} as select * from {project.output(table)}; analyze {copy}"
        )


def _earlier_schema(project):
    return f"{project.schema}_earlier"


def _builds(project):
    full = run_dbt(project, "build", "--select", "identity_resolution")
    yield "A full build", full.warehouse_s
    package = project.path / "dbt_packages/identity_resolution/models"
    for folder in FOLDERS:
        yield (
            f"of which `{folder}`",
            sum(full.nodes.get(it.stem, 0) for it in (package / folder).glob("*.sql")),
        )
    _keep_for_diff(project)
    load_batch(project)
    day = run_dbt(project, "build", "--select", "identity_resolution")
    yield "After 1% more rows", day.warehouse_s
    check_events(project)


def _tables(project):
    models = {name: "{{ identity_resolution." + call + " }}" for name, call in MACROS.items()}
    models |= {
        "copy_of_visits": "select * from {{ source('raw', 'visits') }}",
        "copy_of_persons": "select * from {{ ref('identity__persons') }}",
    }
    for name, sql in models.items():
        project.write(f"models/{name}.sql", "{{ config(materialized='table') }}" + sql)
    cost = run_dbt(project, "run", "--select", *models)
    assert one_row(project, f"select count(*) from {project.source('restitch')}") == (0,)
    for name in models:
        yield f"The table `{name}`", cost.nodes[name]


def _commands(project):
    aliases = project.output("identity__user_aliases")
    (person,) = one_row(project, f"select min(merged_id) from {aliases} where alias_type = 'user_id'")
    for name, arguments in [
        ("identity_explain", {"alias": person}),
        ("identity_export", {"alias": person}),
        ("identity_erase", {"alias": person}),
        ("identity_diff", {"against": _earlier_schema(project)}),
        ("identity_suggest", {}),
        ("identity_undo", {}),
    ]:
        yield f"`{name}`", run_dbt(project, "run-operation", name, "--args", str(arguments)).warehouse_s
    programs = Path(sys.executable).parent
    cost, _ = run_command([programs / "dbt-identity", "report", "--dbt", programs / "dbt"], project.path)
    yield "The report, whole command", cost.command_s


def all_on(options):
    columns = {}
    for database, name, events in SIZES:
        with crm_project(database, events, options, batches=1) as project:
            project.vars |= SETTINGS
            project.dbt("seed")
            columns[name] = dict([*_builds(project), *_tables(project), *_commands(project)])
    for work in next(iter(columns.values())):
        yield {"Warehouse seconds, one run": work} | {name: f"{it[work]:.1f}" for name, it in columns.items()}
