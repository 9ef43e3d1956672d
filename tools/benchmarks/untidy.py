"""A build on data and settings as people really have them, beside the same build on tidy ones."""

from benchmarks.features import crm_project
from benchmarks.matching import SHOP_FIELDS
from benchmarks.measure import first_build
from benchmarks.traffic import SOURCES, check_events

SIZES = [("duckdb", "DuckDB, a million events", 1_000_000), ("postgres", "PostgreSQL, 200,000", 200_000)]
CRM = {
    "name": "crm",
    "source": ["raw", "crm"],
    "identifiers": {"contact_id": "id", "email": "email"},
    "match": {field: field for field in SHOP_FIELDS},
    "traits": {"plan": "plan"},
}
CYRILLIC = {
    field: f"translate({field}, 'abcdefghiklmnopr', 'абцдефгхиклмнопр')"
    for field in ("first_name", "last_name", "street", "city")
}
WHOLE_NAMES = {
    "full_name": "'Dr. ' || first_name || ' ' || last_name",
    "birth_date": "substring(birth_date, 6) || '-' || substring(birth_date, 1, 4)",
    "street": "street || '. #4'",
    "postcode": "postcode",
}
UUID = "upper(cast(cast(md5(anonymous_id) as uuid) as text))"
# What each changes: `visits` and `crm` are keys of those sources.
CASES = {
    "Names in Cyrillic": {"crm": {"match": CRM["match"] | CYRILLIC}},
    "Whole names, with dates and flats to parse": {"crm": {"match": WHOLE_NAMES}},
    "Times as text": {"visits": {"timestamp": "event_time || 'Z'", "loaded_at": "loaded_at || 'Z'"}},
    "Device ids as upper-case UUIDs": {
        "visits": {"identifiers": SOURCES[0]["identifiers"] | {"anonymous_id": UUID}}
    },
    "A trait on the events, and 12 on the records": {
        "visits": {"traits": {"page": "url"}},
        "crm": {"traits": {f"plan_{number}": f"plan || '{number}'" for number in range(12)}},
    },
    "50 blocked patterns": {
        "vars": {"identity_blocked_values": [{"pattern": f"*@qa{number}.test"} for number in range(50)]}
    },
}


def _seconds(project, as_of, case):
    sources = [SOURCES[0] | case.get("visits", {}), CRM | case.get("crm", {})]
    project.vars = {"identity_as_of": as_of, "identity_sources": sources} | case.get("vars", {})
    cost = first_build(project, "identity_resolution")
    check_events(project)
    return cost.warehouse_s


def against_tidy(options):
    columns = {}
    for database, name, events in SIZES:
        with crm_project(database, events, options) as project:
            as_of = project.vars["identity_as_of"]
            tidy = _seconds(project, as_of, {})
            columns[f"{name}, in {tidy:.1f} s"] = {
                work: _seconds(project, as_of, case) / tidy for work, case in CASES.items()
            }
    for work in CASES:
        yield {"Times a tidy build, one run": work} | {
            name: f"{it[work]:.1f}" for name, it in columns.items()
        }
