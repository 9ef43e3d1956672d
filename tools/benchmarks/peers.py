"""What the package is measured against. Each runs in a process of its own, as dbt does."""

import json
import sys
import threading
import time
from dataclasses import replace

import duckdb

from benchmarks.measure import run_command

WALK_LIMIT_S = 60

# Every alias walks to all that it can reach in ten steps, and takes the least.
TEXTBOOK_WALK = """
    create table {schema}.textbook as
    with recursive bidirectional as (
        select id_l as here, id_r as there from {schema}.edges
        union select id_r, id_l from {schema}.edges
    ),
    walks as (
        select id as origin, id as reached, 0 as steps from {schema}.nodes
        union
        select origin, there, steps + 1 from walks join bidirectional on reached = here where steps < 10
    )
    select origin as id, min(reached) as cluster_id from walks group by origin
"""


def run_peer(project, peer):
    """Its cost, and the table that it made, or None if it ran out of time."""
    profile = json.dumps(project.warehouse.profile(project.schema))
    cost, output = run_command([sys.executable, "-m", "benchmarks.peers", peer, profile])
    seconds, table = json.loads(output.splitlines()[-1])
    return replace(cost, warehouse_s=seconds), table and project.source(table)


def _engine(profile):
    from sqlalchemy import URL, create_engine

    login = [profile[key] for key in ("user", "password", "host", "port", "dbname")]
    return create_engine(URL.create("postgresql+psycopg2", *login))


def _splink(profile):
    from splink import DuckDBAPI
    from splink.backends.postgres import PostgresAPI
    from splink.clustering import cluster_pairwise_predictions_at_threshold

    schema = profile["schema"]
    if profile["type"] == "duckdb":
        api = DuckDBAPI(duckdb.connect(profile["path"]), output_schema=schema)
    else:
        api = PostgresAPI(_engine(profile), schema=schema)
    nodes, edges = (api.table_to_splink_dataframe(name, f"{schema}.{name}") for name in ("nodes", "edges"))
    started = time.perf_counter()
    clusters = cluster_pairwise_predictions_at_threshold(nodes, edges, api, "id")
    return time.perf_counter() - started, clusters.physical_name


def _statement(profile, sql, table, limit_s):
    if profile["type"] == "duckdb":
        connection = duckdb.connect(profile["path"])
        execute, stop = connection.execute, connection.interrupt
    else:
        pooled = _engine(profile).raw_connection()
        connection = pooled.driver_connection
        execute, stop = connection.cursor().execute, connection.cancel
    timer = threading.Timer(limit_s, stop)
    timer.daemon = True
    timer.start()
    started = time.perf_counter()
    try:
        execute(sql.format(schema=profile["schema"]))
        connection.commit()
    except Exception:
        if time.perf_counter() - started < limit_s:
            raise
        table = None
    return time.perf_counter() - started, table


PEERS = {
    "splink": _splink,
    "textbook": lambda profile: _statement(profile, TEXTBOOK_WALK, "textbook", WALK_LIMIT_S),
    "copy": lambda profile: _statement(
        profile, "create table {schema}.copied as select * from {schema}.visits", "copied", 3600
    ),
}

if __name__ == "__main__":
    print("\n" + json.dumps(PEERS[sys.argv[1]](json.loads(sys.argv[2]))))
