"""A project that lives through day after day of random rows, changes and mishaps."""

from datetime import timedelta

from harness import tangles
from harness.compare import (
    EVENTS,
    SOLVED,
    assert_equals_solver,
    assert_same_outputs,
    outputs,
    scratch_tables,
    solution_of,
)

SETTING_CHANGES = [
    {"identity_shared_policy": "last_person"},
    {"identity_lookback_minutes": 61},
    {"identity_timezone": "Pacific/Auckland"},
    {"identity_crowded_above": 1, "identity_public_above": 0},
    {"identity_max_devices_per_alias": 2, "identity_max_links_per_alias": 0},
    {"identity_blocked_values": tangles.BLOCKED_LATER, "identity_allowed_values": ["null"]},
    {"identity_identifiers": [{"name": "handle", "kind": "account"}]},
    {"identity_overlap_minutes": 3000},
]
# Each leaves some models newer than others.
PARTIAL_SELECTIONS = [
    ["int_identity__sets"],
    [EVENTS],
    ["+identity__user_aliases"],
    ["int_identity__set_times", EVENTS],
    ["int_identity__sets", EVENTS],
]


class Days:
    """A project that gets a batch a day, and a twin that reads the same tables with --full-refresh."""

    def __init__(self, project, twin, seed):
        self.project, self.twin = project, twin
        self.rows = tangles.Tangles(f"days {seed}")
        self.random = self.rows.random
        self.now = tangles.START
        self.rows.create_tables(project, size=12)
        project.vars = tangles.settings() | {"identity_as_of": "2024-02-02"}
        project.set_overrides([])

    def load(self, after_hours=None):
        # Some batches fall inside the overlap of the one before, and some settle it.
        self.now += timedelta(hours=after_hours or self.random.choice([0, 2, 24, 24, 24]))
        islands = self.random.sample(range(tangles.ISLANDS), tangles.ISLANDS * 2 // 3)
        for table, rows in self.rows.batch(15, self.now, islands).items():
            self.project.append(table, rows)

    def delete_rows(self):
        """Only a source without loaded_at may lose rows."""
        for table in ("app", "merges"):
            kept = [row for row in self.project.data[table] if self.random.random() < 0.7]
            self.project.create_table(table, tangles.TABLES[table], kept)

    def change_overrides(self):
        self.project.set_overrides([])
        self.project.set_overrides(self.rows.overrides(solution_of(self.project), each=4))

    def change_links_only(self):
        """Unlike a change to the blocked, allowed or erased values, this lets stored rows stay."""
        rows = self.project.data["override_rows"]
        self.project.set_overrides(
            [row for row in rows if not row["action"].endswith("link") or self.random.random() < 0.5]
        )

    def change_settings(self):
        for change in self.random.sample(SETTING_CHANGES, 2):
            self.project.vars |= change

    def change_sources(self):
        web, *others = self.project.vars["identity_sources"]
        del web[self.random.choice(["where", "link_where", "columns", "session_id"])]
        del others[self.random.randrange(len(others))]
        self.project.vars["identity_sources"] = [*others, web]

    def run_some_models(self):
        # After a change of settings this may fail, on a table that is not rebuilt yet. It must heal too.
        self.project.dbt("run", "--select", *self.random.choice(PARTIAL_SELECTIONS), check=False)
        self.load()

    def kill_a_run(self):
        model = self.random.choice(["int_identity__sets", "int_identity__walks", EVENTS])
        assert self.project.kill("run", statement=self.random.randint(3, 8), model=model)
        self.load()

    def build(self):
        self.project.build(*SOLVED)
        assert_equals_solver(self.project)

    def build_and_check(self):
        self.project.build()
        assert_equals_solver(self.project)
        assert not scratch_tables(self.project)
        self.twin.vars = self.project.vars
        for model in (self.project.path / "models").iterdir():
            self.twin.write(f"models/{model.name}", model.read_text())
        self.twin.build(full_refresh=True)
        assert_same_outputs(outputs(self.project), outputs(self.twin))
