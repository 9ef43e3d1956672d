"""Runs the statements of a real dbt build again on other traffic, which is several times as fast."""

import re
from dataclasses import dataclass
from datetime import date

import duckdb
from placeholder_hashes import SEED

from alarms.scenario import as_of, load
from dbt_identity.sample import generate

WRITE = re.compile(r"\s*(/\*.*?\*/)?\s*(create|alter|drop|insert|delete|update)\b", re.I | re.S)
# dbt asks these whether there is work for another round, or for a pass at all.
QUESTION = re.compile(r"as links_left|select 1 as found")
SEED_LOAD = re.compile(r"\bCOPY .*identity__placeholders")
FINDINGS = (
    "select check_name, severity, cause, source_name, metric, began_on, value, alias from {} order by all"
)


@dataclass
class Recording:
    statements: list
    as_of: date
    # The places of the statements that found no work, so that dbt left out the statements that would do it.
    idle: set


class Replay:
    def __init__(self, project):
        self.project = project
        self.query = FINDINGS.format(project.output("identity__findings"))
        self.recordings = []

    def findings(self, traffic):
        """What a full build finds. dbt itself runs for the first traffic, and any that needs more rounds."""
        for recording in reversed(self.recordings):
            found, _ = self._replay(recording, traffic)
            if found is not None:
                return found
        return self.record(traffic)

    def record(self, traffic):
        """What dbt itself finds."""
        self.project.warehouse.drop_schema(self.project.identity_schema)
        load(self.project, traffic)
        run = self.project.build("identity__findings")
        # dbt logs only the start of the statement that loads a seed.
        file = str(SEED).replace("'", "''")
        load_seed = f"copy {self.project.output(SEED.stem)} from '{file}' (header)"
        statements = [
            load_seed if SEED_LOAD.search(sql) else sql
            for sql in run.statements
            if WRITE.match(sql) or QUESTION.search(sql) or SEED_LOAD.search(sql)
        ]
        recording = Recording(statements, as_of(traffic), set())
        found, recording.idle = self._replay(recording, traffic)
        assert recording.idle, f"no statement matches {QUESTION.pattern!r}"
        assert found == self.project.warehouse.query(self.query), "the replay differs from dbt's build"
        self.recordings.append(recording)
        return found

    def _replay(self, recording, traffic):
        """The findings, or None if the recording has too few rounds, and the places that found no work."""
        finished = set()
        with duckdb.connect(config={"threads": 1}) as connection:
            database = self.project.warehouse.path.stem
            connection.execute(f"attach ':memory:' as {database}; use {database}")
            generate(traffic, connection, self.project.schema)
            for place, sql in enumerate(recording.statements):
                connection.execute(sql.replace(f"'{recording.as_of}'", f"'{as_of(traffic)}'"))
                if QUESTION.search(sql) and not (connection.fetchone() or [0])[0]:
                    finished.add(place)
                elif place in recording.idle:
                    return None, finished
            rows = connection.execute(self.query).fetchall()
            names = [column[0] for column in connection.description]
            return [dict(zip(names, row, strict=True)) for row in rows], finished
