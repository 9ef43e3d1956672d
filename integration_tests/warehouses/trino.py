"""Trino: a cluster, or a real server of the tests' own with Iceberg tables on the local disk."""

from contextlib import contextmanager
from typing import ClassVar

from harness import PACKAGE_ROOT

from warehouses.connection import HOST, AdapterWarehouse, account_profile, free_port, running

INSTALLED = PACKAGE_ROOT / ".venvs" / "trino-server" / "opt" / "trino-server"
JVM = ["-Xmx3g", "-XX:+UseSerialGC", "-Djdk.attach.allowAttachSelf=true"]


class Trino(AdapterWarehouse):
    name = "trino"
    types: ClassVar = AdapterWarehouse.types | {
        "text": "varchar",
        "float": "double",
        "timestamp": "timestamp(6)",
        "timestamptz": "timestamp(6) with time zone",
    }

    def execute(self, sql):
        cursor = self.connection.handle.cursor()
        rows = cursor.execute(sql).fetchall()
        return [column[0] for column in cursor.description or []], [tuple(row) for row in rows]

    def drop_schema(self, schema):
        """Iceberg's connector has no `cascade`."""
        for name, kind in self.execute(
            f"select table_name, table_type from information_schema.tables where table_schema = '{schema}'"
        )[1]:
            self.execute(f"drop {kind.removeprefix('BASE ')} {self.relation(schema, name)}")
        self.execute(f"drop schema if exists {self.quote(schema)}")


@contextmanager
def serve(folder):
    if login := account_profile("trino"):
        yield Trino(login)
        return
    assert INSTALLED.exists(), "Trino is not installed. Run: make test-trino"
    port = free_port()
    # It would load some fifty connectors.
    (folder / "plugin").mkdir()
    (folder / "plugin" / "iceberg").symlink_to(INSTALLED / "plugin" / "iceberg")
    _write_properties(
        folder / "etc" / "config.properties",
        {
            "node.environment": "tests",
            "node.bind-ip": HOST,
            "node.internal-address": HOST,
            "http-server.http.port": port,
            "http-server.log.enabled": "false",
            "discovery.uri": f"http://{HOST}:{port}",
            "web-ui.enabled": "false",
            "query.max-history": 10,
            "query.min-expire-age": "10s",
            "task.concurrency": 1,
        },
    )
    _write_properties(
        folder / "etc" / "catalog" / "warehouse.properties",
        {
            "connector.name": "iceberg",
            "iceberg.table-statistics-enabled": "false",
            "iceberg.extended-statistics.collect-on-write": "false",
            "iceberg.catalog.type": "TESTING_FILE_METASTORE",
            "hive.metastore.catalog.dir": (folder / "tables").as_uri(),
        },
    )
    java = ["java", *JVM, "-cp", f"{INSTALLED}/lib/*", "-Dconfig=etc/config.properties"]
    with running([*java, "io.trino.server.TrinoServer"], folder, port, "SERVER STARTED"):
        # The zone exposes SQL that depends on it.
        login = {"host": HOST, "port": port, "user": "tests", "timezone": "America/St_Johns"}
        yield Trino(login | {"database": "warehouse", "cert": False})


def _write_properties(file, properties):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("".join(f"{name}={value}\n" for name, value in properties.items()))
