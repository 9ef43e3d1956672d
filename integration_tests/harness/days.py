"""A project that lives through day after day of random rows, changes and mishaps."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from reference.values import md5

from harness import tangles
from harness.compare import (
    ALIASES,
    CONTACT_POINTS,
    INVARIANT,
    assert_equals_solver,
    assert_same_outputs,
    assert_same_rows,
    outputs,
    scratch_tables,
    solution_of,
)
from harness.visits import days_since

SETTING_CHANGES = [
    {"identity_shared_policy": "last_person"},
    {"identity_lookback_minutes": 61},
    {"identity_timezone": "Pacific/Auckland"},
    {"identity_crowded_above": 1, "identity_public_above": 0},
    {"identity_max_devices_per_alias": 2, "identity_max_links_per_alias": 0},
    {"identity_blocked_values": tangles.BLOCKED_LATER, "identity_allowed_values": ["null"]},
    {"identity_bridging": "always"},
    {"identity_overlap_minutes": 3000},
]
# Each leaves some models newer than others.
PARTIAL_SELECTIONS = [
    ["+int_identity__facts"],
    ["+int_identity__day_values", "int_identity__windows", "int_identity__answers"],
    ["+int_identity__members", "int_identity__aliases+"],
    ["+identity__user_aliases"],
    ["int_identity__load_days", "int_identity__day_values+"],
]
KILLED_MODELS = [
    "int_identity__load_days",
    "int_identity__facts",
    "int_identity__day_values",
    "int_identity__details",
    "int_identity__aliases",
    "int_identity__id_history",
]
STAMPED = ("web", "crm")
# Where sources expire, rows up to this date are old. No row is from the days around it.
LAST_OLD_DAY = tangles.START + timedelta(days=10)


def _time(row):
    return row["seen_at"] if row["seen_at"] not in tangles.UNKNOWN_TIMES else None


def _is_old(row):
    return (_time(row) or row["loaded_at"] or datetime.max) <= LAST_OLD_DAY


def _is_kept(row):
    return _is_old(row) and row.get("is_human", True)


def _twin(row):
    names = ("user_id", "email", "old_email", "phone", "handle", "contact_id", "anonymous_id", "device_id")
    return (*(row.get(name) for name in (*names, "event_id")), bool(row.get("is_own")))


class Days:
    """A project that gets a batch a day, and a twin that builds the same sources in a fresh schema."""

    def __init__(self, project, twin, seed, expires=False):
        self.project, self.twin = project, twin
        self.rows = tangles.Tangles(f"days {seed}")
        self.random = self.rows.random
        self.now = tangles.START
        self.rows.create_tables(project, size=12)
        project.vars = tangles.settings() | {"identity_as_of": "2024-02-02"}
        if project.warehouse.name != "postgres":
            project.vars["identity_identifiers"].append({"name": "phone", "store": "sha256"})
        project.set_overrides([])
        # The old rows of the first batch, which must stay whatever becomes of their sources.
        self.kept = {}
        for source in project.vars["identity_sources"]:
            if expires and source["name"] in STAMPED:
                source["expires_after_days"] = days_since(LAST_OLD_DAY)
                self.kept[source["name"]] = list(filter(_is_kept, project.data[source["name"]]))
                self.now = LAST_OLD_DAY + timedelta(days=10)
        # Each alias's merged_id after each run that was checked.
        self.states = []
        # Each person's updated_at, and what it stands for, after the last of those.
        self.feed = {}
        self.opt_outs = {}
        self.had_unseen_run = False
        self.needs_full_refresh = False

    def load(self, after_hours=None):
        # Some batches fall inside the overlap of the one before. Most islands get no rows.
        self.now += timedelta(hours=after_hours or self.random.choice([2, 24, 24, 48]))
        islands = self.random.sample(range(tangles.ISLANDS), tangles.ISLANDS // 3)
        for table, rows in self.rows.batch(6, self.now, islands).items():
            self.project.append(table, [self._made_young(row) if table in self.kept else row for row in rows])

    def _made_young(self, row):
        """All but a few, which come too late for their date. A row of unknown time gets an id of its own."""
        if not _time(row):
            return row | {"event_id": f"timeless {self.random.random()}"}
        return row | {"seen_at": row["seen_at"] + timedelta(days=20)} if self.random.random() < 0.9 else row

    def _edit(self, tables, share, change):
        for table in tables:
            self.project.edit(table, lambda row: change(row) if self.random.random() < share else row)

    def delete_rows(self):
        self._edit(tangles.TABLES, 0.05, lambda row: None)

    def upsert_rows(self):
        self._edit(["web"], 0.05, lambda row: row | {"loaded_at": self.now, "anonymous_id": None})

    def correct_rows_in_place(self):
        """No stamp shows this, so it takes a full refresh."""
        self._edit(STAMPED, 0.1, lambda row: row | {"email": None})
        self.needs_full_refresh = True

    def re_sync(self):
        """Half of the rows get a new stamp, and then all, with a run between."""
        for share in (0.5, 1):
            self.now += timedelta(hours=24)
            self._edit(STAMPED, share, lambda row: row | {"loaded_at": self.now})
            if share < 1:
                self.project.build("int_identity__day_values")
                self._after_unseen_run()

    def expire_by_event_time(self):
        """A day in part, as a rolling retention does."""
        cutoff = tangles.START + timedelta(hours=self.random.choice([1, 3]))
        for table in self.kept:
            self.project.edit(table, lambda row: None if (_time(row) or cutoff) < cutoff else row)

    def expire_by_load_time(self):
        for table in self.kept:
            self.project.edit(
                table,
                lambda row: None if (row["loaded_at"] or self.now) < LAST_OLD_DAY and _is_old(row) else row,
            )

    def _expect_kept_rows(self):
        """A source's row counts unless a kept one has its date or, if its time is unknown, is its twin."""
        for source in self.project.vars["identity_sources"]:
            if kept := self.kept.get(source["name"]):
                twins = {_twin(row) for row in kept if not _time(row)}
                self.project.expected[source["name"]] = kept + [
                    row
                    for row in self.project.data[source["name"]]
                    if not _is_old(row) and (_time(row) or _twin(row) not in twins)
                ]

    def change_overrides(self):
        self.project.set_overrides([])
        self.project.set_overrides(self.rows.overrides(solution_of(self.project), each=4))

    def erase(self):
        """Unlike other overrides, this is worked into the stored tables."""
        aliases = self.random.sample(solution_of(self.project).aliases, 12)
        rows = [{"action": "erase", "alias_id": alias["alias_id"]} for alias in aliases]
        self.project.set_overrides(self.project.data["override_rows"] + rows)

    def change_settings(self):
        for change in self.random.sample(SETTING_CHANGES, 2):
            self.project.vars |= change

    def change_sources(self):
        web, app, crm, merges = self.project.vars["identity_sources"]
        del web["columns"], web["identifiers"]["device_id"]
        self.project.vars["identity_sources"] = [crm, self.random.choice([app, merges]), web]

    def _after_unseen_run(self):
        """If it got that far, it has erased what erased people had gained by then."""
        self.had_unseen_run = True
        self._expect_kept_rows()
        stored = {row["alias"] for row in self.project.rows("int_identity__day_values")}
        self.project.erased |= {
            it for it in solution_of(self.project).gained if "erased:" + md5("erased:" + it) in stored
        }

    def run_some_models(self):
        # This may fail, on a table that is not rebuilt yet. It must heal too.
        self.project.dbt("run", "--select", *self.random.choice(PARTIAL_SELECTIONS), check=False)
        self._after_unseen_run()
        self.load()

    def kill_a_run(self):
        model = self.random.choice(KILLED_MODELS)
        # A model may send fewer statements than that.
        statements = range(self.random.randint(2, 3), 0, -1)
        assert any(self.project.kill("run", statement=number, model=model) for number in statements)
        self._after_unseen_run()
        self.load()

    def build(self, *models):
        self._expect_kept_rows()
        self.project.build(*models, *[CONTACT_POINTS] * bool(models), full_refresh=self.needs_full_refresh)
        self.needs_full_refresh = False
        assert_equals_solver(self.project)
        solution = solution_of(self.project)
        assert_same_rows(
            self.project.rows(CONTACT_POINTS), solution.contact_points(self.opt_outs), CONTACT_POINTS
        )
        self.opt_outs = solution.opt_outs(self.opt_outs)
        self.project.erased |= solution.gained | {
            row["alias_id"] for row in self.project.data["override_rows"] if row["action"] == "erase"
        }

    def remember(self):
        now = datetime.now(UTC).replace(tzinfo=None)
        self.states.append((now, {row["alias_id"]: row["merged_id"] for row in self.project.rows(ALIASES)}))

    def check_feed(self, is_exact=True):
        """updated_at has moved for those who changed. With no unseen run between, it has for no other."""
        persons = self.project.rows("identity__persons")
        sent = {row["merged_id"]: {(row["canonical_alias"], row.get("last_url"))} for row in persons}
        for row in self.project.rows(ALIASES):
            sent[row["merged_id"]].add((row["alias_id"], row["is_shared"]))
        for row in self.project.rows(CONTACT_POINTS):
            columns = ("alias_id", "address", "consent", "consent_at", "is_usable", "is_best")
            sent[row["merged_id"]].add(tuple(map(row.get, columns)))
        before = self.feed
        self.feed = {row["merged_id"]: (row["updated_at"], sent[row["merged_id"]]) for row in persons}
        newest = max((time for time, _ in before.values()), default=datetime.min)
        moved = {person for person, (time, _) in self.feed.items() if time > newest}
        changed = {person for person in sent if person not in before or before[person][1] != sent[person]}
        assert moved == changed if is_exact else moved >= changed

    def build_and_check(self):
        self.build()
        self.remember()
        self.check_feed(is_exact=not self.had_unseen_run)
        self.had_unseen_run = False
        assert not scratch_tables(self.project)
        assert self.project.dbt("test", "--select", INVARIANT).statuses[INVARIANT] in (
            "pass",
            *["warn"] * bool(self.kept),
        )

    def check_history(self):
        """The log gives each earlier state again, but for what was erased since, and for the visitors."""
        log = [row for row in self.project.rows("int_identity__id_history") if row["entry_type"] == "alias"]
        known = {row["alias_id"] for row in log}
        visitors = {row["visitor_id"] for row in self.project.rows("int_identity__visitors")}
        assert known | visitors >= self.states[-1][1].keys()
        assert not known & self.project.erased
        for time, state in self.states:
            entries = [row for row in log if row["changed_at"] <= time < (row["ended_at"] or datetime.max)]
            logged = {row["alias_id"] for row in entries}
            lone = {
                alias
                for alias, count in Counter(state.values()).items()
                if count == 1 and state.get(alias) == alias
            }
            expected = [
                {"alias_id": alias, "merged_id": person if person in known else None}
                for alias, person in state.items()
                if alias in known and (alias in logged or alias not in lone)
            ]
            assert_same_rows(entries, expected, f"the history at {time}")

    def check_against_a_fresh_schema(self):
        for table, columns in tangles.TABLES.items():
            self.twin.create_table(table, columns, self.project.data[table])
        erasures = [{"action": "erase", "alias_id": alias_id} for alias_id in self.project.erased]
        self.twin.set_overrides(self.project.data["override_rows"] + erasures)
        self.twin.vars = self.project.vars
        self.twin.warehouse.drop_schema(self.twin.identity_schema)
        self.twin.build()
        assert_same_outputs(outputs(self.project), outputs(self.twin))
