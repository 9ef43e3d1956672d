"""A project on the sample generator's visits, contacts and customers."""

from contextlib import contextmanager
from datetime import timedelta

from benchmarks.stage import one_row, staged
from dbt_identity.sample import TABLES, Traffic, generate

CORE = ("+identity__user_aliases", "+identity__mapping", "+identity__events_stitched")
DAYS = 100
VISIT_IDENTIFIERS = {"anonymous_id": "anonymous_id", "user_id": "user_id", "email": "email"}
SOURCES = [
    {
        "name": "visits",
        "source": ["raw", "visits"],
        "identifiers": VISIT_IDENTIFIERS,
        "timestamp": "event_time",
        "events": True,
        "event_id": "event_id",
        "session_id": "session_id",
        "columns": ["url"],
        "loaded_at": "loaded_at",
    },
    {
        "name": "contacts",
        "source": ["raw", "hubspot_contacts"],
        "identifiers": {"hubspot_contact_id": "contact_id", "email": "email"},
        "timestamp": "created_at",
    },
    {
        "name": "customers",
        "source": ["raw", "stripe_customers"],
        "identifiers": {"stripe_customer_id": "customer_id", "email": "email"},
        "timestamp": "created_at",
    },
]


@contextmanager
def traffic_project(database, events, options, batches=0, change="", days=DAYS, more=(), **traits):
    """`batches` further days' rows wait in the table `unloaded`.

    `change` is SQL to run on the generated tables, and `more` names those that it adds.
    """
    per_day = int(events * options.scale) // days
    traffic = Traffic(seed=options.seed, days=days + batches, events_per_day=per_day, long_ids=True, **traits)

    def make(connection):
        generate(traffic, connection)
        connection.execute(f"""
            {change};
            create table ranked as
            select *, (row_number() over (order by loaded_at desc, event_id) - 1) // {per_day} as batch
            from visits;
            create or replace table visits as
            select * exclude batch from ranked where batch >= {batches} order by loaded_at;
            create table unloaded as select * from ranked where batch < {batches} order by loaded_at
        """)

    with staged(database, make, [*TABLES, "unloaded", *more]) as (project, _):
        as_of = traffic.last_date + timedelta(days=1 - batches)
        project.vars = {"identity_sources": SOURCES, "identity_as_of": as_of.isoformat()}
        if database == "postgres":
            project.warehouse.execute(f"create index on {project.source('visits')} (loaded_at)")
        project.dbt("seed")
        yield project


def load_batch(project):
    unloaded = project.source("unloaded")
    columns = ", ".join(project.warehouse.tables(project.schema)["visits"])
    is_next = f"batch = (select max(batch) from {unloaded})"
    project.warehouse.execute(f"""
        insert into {project.source("visits")} select {columns} from {unloaded} where {is_next};
        delete from {unloaded} where {is_next}
    """)


def check_events(project):
    """Every visit is there once, and each that was signed in has its own account."""
    events, visits = project.output("identity__events_stitched"), project.source("visits")
    (wrong,) = one_row(
        project,
        f"""select
            count(case when events.event_id is null or visits.event_id is null or resolution = 'pending'
                or user_id <> coalesce(account_id, '') then 1 end)
                + abs(count(*) - (select count(*) from {visits}))
        from {events} as events full join {visits} as visits
            on cast(events.event_id as bigint) = visits.event_id""",
    )
    assert wrong == 0
