"""Ten days of visits by five members, through a staging model, and a CRM that is read whole."""

from harness.visits import add_visits, at, visit

MEMBERS = ("ann", "bob", "cy", "di", "eve")
CRM = {"contact_id": "text", "email": "text", "plan": "text"}
CONTACTS = [
    *((f"contact of {name}", f"{name}@x.test", "free") for name in MEMBERS),
    *((f"lead {number}", f"lead{number}@x.test", None) for number in range(25)),
]
STAGING = "select * from {{ source('raw', 'visits') }}"


def day_of_visits(day):
    """Each member browses on a cookie of that day, and then signs in on it."""
    return [
        visit(clock, day, d=f"{name} {day}", event=f"{name} {day} {clock}", url=f"/{day}", **ids)
        | {"loaded_at": at(clock, day)}
        for hour, name in enumerate(MEMBERS, start=10)
        for clock, ids in [(f"{hour}:00", {}), (f"{hour}:30", {"u": name, "e": f"{name}@x.test"})]
    ]


def add_ten_days(project):
    rows = [row for day in range(1, 11) for row in day_of_visits(day)]
    add_visits(
        project, rows, model="staged", loaded_at="loaded_at", columns=["url"], traits={"first_url": "url"}
    )
    project.write("models/staged.sql", STAGING)
    project.create_table("crm", CRM, CONTACTS)
    identifiers = {"contact_id": "contact_id", "email": "email"}
    sources = project.vars["identity_sources"]
    del sources[0]["source"]
    sources.append(
        {"name": "crm", "source": ["raw", "crm"], "identifiers": identifiers, "traits": {"plan": "plan"}}
    )
    project.vars |= {"identity_as_of": "2024-01-11", "identity_trait_policies": {"first_url": "earliest"}}


def contents(project, *tables):
    """Every row of these tables, or of all, bookkeeping included."""
    found = project.rows_by_table(tables or project.tables())
    return {table: sorted(map(str, rows)) for table, rows in found.items()}
