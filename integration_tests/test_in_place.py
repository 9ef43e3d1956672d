"""Tables that are changed in place by their leader's list of changed aliases, and when that is unsafe."""

import pytest
from harness.answers import Answers
from harness.compare import (
    ALIASES,
    EVENTS,
    MAPPING,
    SOLVED,
    assert_equals_solver,
    assert_same_rows,
    solution_of,
)
from harness.days import Days
from harness.visits import COLUMNS, add_visits, at, visit

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

SETS = "int_identity__sets"
PERSONS = "identity__persons"
LEADERS = {ALIASES: SETS, MAPPING: ALIASES, PERSONS: ALIASES, EVENTS: ALIASES}


def narrowed(run):
    """The models that were changed by their leader's list."""
    return {
        model
        for model, leader in LEADERS.items()
        for sql in run.statements
        if f'{model}"}} */' in sql and f"{leader}__changed" in sql and "create" in sql
    }


def test_random_days_in_place_equal_the_solver(project, seed):
    days = Days(project, twin=None, seed=f"in place {seed}")
    # A new too-common alias, or any trait, would have tables written anew.
    project.vars |= {"identity_max_devices_per_alias": 0, "identity_max_links_per_alias": 0}
    del project.vars["identity_sources"][0]["traits"]
    project.set_overrides(days.rows.overrides(solution_of(project), each=6))
    project.build(*SOLVED, PERSONS)
    for crowded_above in (2, 2, 1, 4):
        days.load()
        days.delete_rows()
        project.vars["identity_crowded_above"] = crowded_above
        assert narrowed(project.build(*SOLVED, PERSONS)) == set(LEADERS)
        assert_equals_solver(project)

    persons = project.rows(PERSONS)
    project.dbt("run", "--select", PERSONS, "--full-refresh")
    assert_same_rows(persons, project.rows(PERSONS), PERSONS)


class Visits:
    """Each day's rows are settled by the last of them, so that no later run reads them again."""

    def __init__(self, project):
        self.project, self.day = project, 0
        add_visits(project, [visit(u="u", e="e@x.test", d="d", loaded_at=at(day=0))], loaded_at="loaded_at")
        project.vars["identity_max_devices_per_alias"] = 2

    def load(self, *rows):
        self.day += 1
        clock = visit(d="clock", loaded_at=at("23:00", self.day))
        self.project.append("visits", [*(row | {"loaded_at": at(day=self.day)} for row in rows), clock])

    def build(self):
        run = self.project.build(MAPPING, EVENTS)
        assert_equals_solver(self.project, [ALIASES, MAPPING, EVENTS])
        return narrowed(run)


@pytest.fixture(scope="module")
def visits(new_project):
    visits = Visits(new_project())
    rows = []
    for n in range(len(PARTIAL_RUNS)):
        rows += [
            visit(d=f"cookie {n}"),
            visit(u=f"old {n}", e=f"{n}@x.test"),
            visit(d=f"own {n}", e=f"{n}@x.test"),
        ]
    visits.load(*rows, visit(u="a", d="laptop"), visit(e="inbox@x.test", d="first"))
    visits.build()
    return visits


# What ran in between, and the models that can still rely on a list afterwards.
PARTIAL_RUNS = {
    "sets alone": ([SETS], set()),
    "the aliases ran, their followers did not": ([f"+{ALIASES}"], {ALIASES}),
    "the graph was skipped": ([SETS, ALIASES, MAPPING, EVENTS], {ALIASES, MAPPING, EVENTS}),
    "events alone, which left a row pending": ([EVENTS], {ALIASES, MAPPING}),
}


@pytest.mark.warehouses("duckdb")
@pytest.mark.parametrize("case", PARTIAL_RUNS)
def test_the_run_after_a_partial_one_misses_nothing(visits, case):
    selected, in_step = PARTIAL_RUNS[case]
    number = list(PARTIAL_RUNS).index(case)
    # The second sign-in changes nothing of its cookie but the count of accounts.
    visits.load(visit(u=f"new {number}", d=f"cookie {number}"), visit(u=f"old {number}", d=f"own {number}"))
    visits.project.dbt("run", "--select", *selected)
    visits.load()
    assert visits.build() == in_step


@pytest.mark.warehouses("duckdb")
def test_a_row_that_came_after_the_sets_were_read_is_resolved_by_the_next_run(visits):
    project = visits.project
    visits.load()
    # It has no usable alias, so no list names its set. The second row makes the events take it as settled.
    rows = [
        visit(d="null", event="late", loaded_at=at("23:00", visits.day)),
        visit(d="clock", event="later", loaded_at=at("09:00", visits.day + 1)),
    ]
    values = ", ".join(
        "('{event_id}', '{anonymous_id}', '{seen_at}', '{loaded_at}')".format(**row) for row in rows
    )
    hook = (
        f"insert into {project.source('visits')} (event_id, anonymous_id, seen_at, loaded_at) values {values}"
    )
    project.config["models"] = {"identity_resolution": {"events": {"+pre-hook": hook}}}
    project.build(MAPPING, EVENTS)
    assert Answers(project).owner("late") == (None, "pending")

    project.config.clear()
    project.data["visits"] += [dict.fromkeys(COLUMNS) | row for row in rows]
    assert EVENTS in visits.build()


@pytest.mark.warehouses("duckdb")
def test_a_new_too_common_alias_has_the_aliases_written_anew(visits):
    visits.load(visit(e="inbox@x.test", d="second"), visit(e="inbox@x.test", d="third"))
    assert visits.build() == set()
    assert not Answers(visits.project).has_alias("inbox@x.test")


def test_tables_stored_before_runs_were_recorded_are_brought_up_to_date(visits):
    for model in (SETS, ALIASES, EVENTS):
        for column in ("run_id", "changed_since"):
            state = visits.project.output(f"{model}__state")
            visits.project.warehouse.execute(f"alter table {state} drop column {column}")
    visits.load(visit("13:00", u="b", d="laptop"))
    assert visits.build() == set()
    visits.load(visit("14:00", u="a", d="laptop"))
    assert visits.build() == {ALIASES, MAPPING, EVENTS}


@pytest.mark.warehouses("duckdb")
def test_a_changed_link_override_has_the_aliases_written_anew(project):
    """Its other end is too common, so the new alias is in no set and no walk."""
    visits = Visits(project)
    project.set_overrides([])
    visits.load(*(visit(e="inbox@x.test", d=f"cookie {n}") for n in range(3)))
    visits.build()
    pair = {"alias_type": "email", "alias": "inbox@x.test", "other_alias_type": "anonymous_id"}
    project.set_overrides([{"action": "link", **pair, "other_alias": "never seen"}])
    assert visits.build() == set()
    assert Answers(project).has_alias("never seen")
