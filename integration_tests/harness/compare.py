"""Compares what a project built with the solver, and with another build."""

from collections import Counter

from reference import solve

ALIASES = "identity__user_aliases"
MAPPING = "identity__mapping"
EVENTS = "identity__events_stitched"
REJECTED = "identity__rejected_aliases"
LINKS = "identity__links"
CONTACT_POINTS = "identity__contact_points"
INVARIANT = "identity_no_event_lost_or_doubled"
# Each model that the solver answers for, with its name there.
SOLVED = {ALIASES: "aliases", MAPPING: "mapping", EVENTS: "events", REJECTED: "rejected", LINKS: "links"}
# These record what earlier runs saw, so a build from nothing cannot equal them.
HISTORY_TABLES = {"identity__id_changes", CONTACT_POINTS}
HISTORY_COLUMNS = {"id_merges", "identified_merges", "id_splits", "id_churn_pct", "updated_at"}


def solution_of(project):
    """The solver's answer for a project in which each source is named as its table is."""
    overrides = project.data["override_rows"] if "identity_overrides" in project.vars else []
    overrides = overrides + [{"action": "erase", "alias_id": erased} for erased in project.erased]
    return solve(project.vars, project.data | project.expected, overrides)


def assert_same_rows(actual, expected, label):
    """The same rows as often, in any order, in the columns that `expected` has."""
    columns = list(expected[0] if expected else actual[0] if actual else ())
    got, wanted = (
        Counter(tuple(row[name] for name in columns) for row in rows) for rows in (actual, expected)
    )

    def listed(heading, rows):
        lines = sorted(" | ".join(map(str, row)) for row in rows.elements())
        return "\n  ".join([f"{len(lines)} {heading}:", *lines[:8]])

    assert got == wanted, "\n".join(
        [
            f"{label}: {' | '.join(columns)}",
            listed("unexpected", got - wanted),
            listed("missing", wanted - got),
        ]
    )


def assert_equals_solver(project, models=tuple(SOLVED)):
    solution = solution_of(project)
    for model, rows in project.rows_by_table(models).items():
        assert_same_rows(rows, getattr(solution, SOLVED[model]), model)


def outputs(project):
    """The rows of every public table that was built, whatever it is, less bookkeeping and history."""
    public = [
        table for table in project.tables() if table.startswith("identity__") and table.count("__") == 1
    ]
    return {
        table: [
            {name: value for name, value in row.items() if name[0] != "_" and name not in HISTORY_COLUMNS}
            for row in rows
            # A day with no events may have a row for its id changes alone.
            if table != "identity__daily_health" or row["total_events"]
        ]
        for table, rows in project.rows_by_table(set(public) - HISTORY_TABLES).items()
    }


def assert_same_outputs(actual, expected):
    assert actual.keys() == expected.keys(), f"tables differ: {actual.keys() ^ expected.keys()}"
    for table in expected:
        assert_same_rows(actual[table], expected[table], table)


def scratch_tables(project):
    return [table for table in project.tables() if "__scratch" in table or "__dbt_" in table]


def columns_holding(project, texts):
    """Each `table.column` that the package built and that holds one of the texts, in any letter case."""
    wanted = [text.lower() for text in texts]
    return {
        f"{table}.{column}"
        for table, rows in project.rows_by_table(project.tables()).items()
        for row in rows
        for column, value in row.items()
        if any(text in str(value).lower() for text in wanted)
    }
