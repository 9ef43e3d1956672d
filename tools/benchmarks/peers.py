"""What the package is measured against. Each runs in a process of its own, as dbt does."""

import json
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import replace

import duckdb
import psycopg2

from benchmarks.measure import run_command

WALK_LIMIT_S = 60
LOGIN = ("user", "password", "host", "port", "dbname")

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


def run_peer(project, peer, *arguments):
    """Its cost, and the table that it made, or None if it ran out of time. The cost's nodes are its steps."""
    given = json.dumps([project.warehouse.profile(project.schema), *arguments])
    cost, output = run_command([sys.executable, "-m", "benchmarks.peers", peer, given])
    steps, table = json.loads(output.splitlines()[-1])
    return replace(cost, warehouse_s=sum(steps.values()), nodes=steps), table and project.source(table)


def _engine(profile):
    from sqlalchemy import URL, create_engine

    return create_engine(URL.create("postgresql+psycopg2", *map(profile.get, LOGIN)))


def _connect(profile):
    """The driver's connection, its function that runs SQL, and the one that stops it."""
    if profile["type"] == "duckdb":
        connection = duckdb.connect(profile["path"])
        return connection, connection.execute, connection.interrupt
    connection = psycopg2.connect(**{key: profile[key] for key in LOGIN})
    return connection, connection.cursor().execute, connection.cancel


def _splink(profile, ids):
    """From the raw rows to an id for each alias. `ids` has the SQL that makes each column's node."""
    from splink import DuckDBAPI
    from splink.backends.postgres import PostgresAPI
    from splink.clustering import cluster_pairwise_predictions_at_threshold

    schema, steps = profile["schema"], {}
    connection, execute, _ = _connect(profile)
    if profile["type"] == "duckdb":
        api = DuckDBAPI(connection, output_schema=schema)
    else:
        api = PostgresAPI(_engine(profile), schema=schema)

    @contextmanager
    def step(name):
        started = time.perf_counter()
        yield
        connection.commit()
        steps[name] = time.perf_counter() - started

    # For components it is enough to link each id to the first of its row.
    pairs = " union all ".join(
        f"select coalesce({', '.join(ids[:place])}) as id_l, {id} as id_r from {schema}.links"
        for place, id in enumerate(ids)
        if place
    )
    with step("preparing"):
        execute(f"""
            create table {schema}.splink_edges as select * from ({pairs}) as pairs where id_l <> id_r;
            create table {schema}.splink_nodes as
            select id_l as id from {schema}.splink_edges union select id_r from {schema}.splink_edges;
            analyze {schema}.splink_edges; analyze {schema}.splink_nodes
        """)
    nodes, edges = (api.table_to_splink_dataframe(it, f"{schema}.splink_{it}") for it in ("nodes", "edges"))
    with step("clustering"):
        clusters = cluster_pairwise_predictions_at_threshold(nodes, edges, api, "id").physical_name
    with step("naming"):
        execute(f"""
            create table {schema}.splink_aliases as
            select id, md5(id) as alias_id, md5(cluster_id) as cluster_id from {schema}.{clusters}
        """)
    execute(
        f"drop table {schema}.splink_edges; drop table {schema}.splink_nodes; drop table {schema}.{clusters}"
    )
    connection.commit()
    return steps, "splink_aliases"


def _statement(profile, sql, table, limit_s):
    connection, execute, stop = _connect(profile)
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
    return {"statement": time.perf_counter() - started}, table


PEERS = {
    "splink": _splink,
    "textbook": lambda profile: _statement(profile, TEXTBOOK_WALK, "textbook", WALK_LIMIT_S),
    "copy": lambda profile: _statement(
        profile, "create table {schema}.copied as select * from {schema}.visits", "copied", 3600
    ),
}

if __name__ == "__main__":
    print("\n" + json.dumps(PEERS[sys.argv[1]](*json.loads(sys.argv[2]))))
