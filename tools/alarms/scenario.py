"""Generated traffic from a site and an app, and the cause that each bug should be given."""

from datetime import timedelta

import duckdb

from dbt_identity.sample import Bug, generate

CAUSES = {
    Bug.SIGN_INS_STOP: "sign_ins_stopped",
    Bug.NULL_USER_ID: "placeholder",
    Bug.UNLISTED_PLACEHOLDER: "unlisted_placeholder",
    Bug.COOKIES_RESET: "cookies_reset",
    Bug.SECOND_ACCOUNT: "second_account",
    Bug.SESSION_IDS_COLLIDE: "session_ids_collide",
    Bug.SOURCE_STOPS: "source_stopped",
}

SOURCES = [
    {
        "name": platform,
        "source": ["raw", "visits"],
        "identifiers": {name: name for name in ("anonymous_id", "user_id", "email")},
        "timestamp": "event_time",
        "session_id": "session_id",
        "events": True,
        "where": f"platform = '{platform}'",
    }
    for platform in ("web", "app", "server")
]


def as_of(traffic):
    return traffic.last_date + timedelta(days=1)


def load(project, traffic):
    """Make the traffic a DuckDB project's sources, as of the day after it."""
    project.create_table("visits", {"event_id": "integer"})
    with duckdb.connect(project.warehouse.path) as connection:
        generate(traffic, connection, project.schema)
    project.vars = {"identity_sources": SOURCES, "identity_as_of": str(as_of(traffic))}
