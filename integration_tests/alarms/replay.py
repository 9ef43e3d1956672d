"""Runs the statements of a real dbt build again on other traffic, which is several times as fast."""

import re

import duckdb

from alarms.scenario import as_of, load
from dbt_identity.sample import generate

WRITE = re.compile(r"\s*(/\*.*?\*/)?\s*(create|alter|drop|insert|delete)\b", re.I | re.S)
ROUND_END = "as links_left"
FINDINGS = "select check_name, severity, cause, subject, metric, event_date, value from {} order by all"


class Replay:
    def __init__(self, project):
        self.project = project
        self.query = FINDINGS.format(project.output("identity__findings"))
        self.statements = []
        self.recorded_as_of = None

    def findings(self, traffic):
        """What a full build finds. dbt itself runs for the first traffic, and any that needs more rounds."""
        found = self._replay(traffic)
        if found is None:
            found = self._record(traffic)
            assert found == self._replay(traffic), "the replay differs from the dbt build that it copies"
        return found

    def _record(self, traffic):
        self.project.warehouse.drop_schema(self.project.identity_schema)
        load(self.project, traffic)
        run = self.project.build("identity__findings")
        self.statements = [sql for sql in run.statements if WRITE.match(sql) or ROUND_END in sql]
        self.recorded_as_of = as_of(traffic)
        return self.project.warehouse.query(self.query)

    def _replay(self, traffic):
        if not self.statements:
            return None
        with duckdb.connect(config={"threads": 1}) as connection:
            database = self.project.warehouse.path.stem
            connection.execute(f"attach ':memory:' as {database}; use {database}")
            generate(traffic, connection, self.project.schema)
            links_left = None
            for sql in self.statements:
                connection.execute(sql.replace(f"'{self.recorded_as_of}'", f"'{as_of(traffic)}'"))
                if ROUND_END in sql:
                    links_left = connection.fetchone()[0]
            assert links_left is not None, f"no statement holds {ROUND_END!r}"
            if links_left:
                return None
            rows = connection.execute(self.query).fetchall()
            names = [column[0] for column in connection.description]
            return [dict(zip(names, row, strict=True)) for row in rows]
