"""PostgreSQL, on a server of the tests' own."""

from contextlib import closing, contextmanager

import psycopg2

from harness.postgres_server import start_server
from harness.warehouse import Warehouse

DATABASE = "warehouse"
# The zone exposes SQL that depends on it. The data is thrown away, so it need not survive a power cut.
SETTINGS = {"timezone": "America/St_Johns", "fsync": "off", "full_page_writes": "off"}


class Postgres(Warehouse):
    name = "postgres"
    row_version = "cast(xmin as text)"

    def __init__(self, login):
        self.login = login

    def profile(self, schema):
        return {"type": "postgres", "schema": schema, **self.login}

    def execute(self, sql):
        with closing(psycopg2.connect(**self.login)) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute(sql)
            if cursor.description is None:
                return [], []
            return [column.name for column in cursor.description], cursor.fetchall()


@contextmanager
def serve(folder, **settings):
    """`settings` are the server's, as in postgresql.conf.

    The server keeps its files outside `folder`, which the user that it runs as may be unable to enter.
    """
    with start_server(SETTINGS | settings) as login:
        server = Postgres({**login, "dbname": "postgres"})
        server.execute(f"create database {DATABASE} template template0 {_linguistic_collation(server)}")
        yield Postgres({**login, "dbname": DATABASE})


def _linguistic_collation(server):
    """Sort 'a' before 'B' where the server can, to expose SQL that counts on byte order."""
    has_icu = server.query(
        "select 1 from pg_collation"
        " where collname = 'en-US-x-icu' and cast(current_setting('server_version_num') as integer) >= 150000"
    )
    return "locale_provider icu icu_locale 'en-US'" if has_icu else ""
