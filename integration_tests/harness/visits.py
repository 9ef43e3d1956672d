"""One events table, for scenarios that are written out row by row."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

IDENTIFIERS = ("user_id", "email", "phone", "contact_id", "anonymous_id", "device_id")
COLUMNS = dict.fromkeys((*IDENTIFIERS, "event_id", "session_id", "url"), "text") | {
    "seen_at": "timestamp",
    "loaded_at": "timestamp",
}


def at(clock="12:00", day=1):
    return datetime.fromisoformat(f"2024-01-01 {clock}") + timedelta(days=day - 1)


def days_since(time):
    """The `expires_after_days` under which rows of that date and before are old."""
    return (datetime.now(UTC).date() - time.date()).days


def visit(clock="12:00", day=1, *, u=None, e=None, c=None, d=None, event=None, **columns):
    """`u` is an account, `e` an email, `c` a CRM contact and `d` a cookie. A clock of None is no time."""
    aliases = {"user_id": u, "email": e, "contact_id": c, "anonymous_id": d}
    return {**aliases, "event_id": event, "seen_at": clock and at(clock, day), **columns}


class SharedRows(defaultdict):
    """By table, the rows of a build that many tests share. No two of those may use the same value."""

    def __init__(self):
        super().__init__(list)

    def given(self, *visits, **other_tables):
        """Decorates a test with its rows."""
        for table, rows in {"visits": visits, **other_tables}.items():
            self[table] += rows
        return lambda test: test


def add_visits(project, rows, **settings):
    """Create the table and make it the project's source, with the identifiers that it has values for."""
    project.create_table("visits", COLUMNS, rows)
    used = [name for name in IDENTIFIERS if any(row.get(name) for row in rows)]
    source = {
        "name": "visits",
        "source": ["raw", "visits"],
        "identifiers": {name: name for name in used or ("user_id", "anonymous_id")},
        "timestamp": "seen_at",
        "events": True,
        "event_id": "event_id",
        "session_id": "session_id",
    }
    project.vars["identity_sources"] = [source | settings]
