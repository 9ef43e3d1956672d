"""Everything up to identity__user_aliases, on link graphs."""

from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from benchmarks import graphs
from benchmarks.figures import Figure
from benchmarks.measure import first_build, median_cost
from benchmarks.peers import WALK_LIMIT_S, run_peer
from benchmarks.stage import one_row, staged

MILLION = 1_000_000
# Whether there are five alias types, and whether the ids are long.
SHAPES = [(False, False), (True, True), (False, True), (True, False)]


@contextmanager
def _graph(database, make, tables=("links", "truth"), **settings):
    with staged(database, make, tables, **settings) as (project, identifiers):
        source = {"name": "links", "source": ["raw", "links"], "timestamp": "seen_at"}
        project.vars = {"identity_sources": [source | {"identifiers": identifiers}]}
        project.dbt("seed")
        yield project


def _wrong_aliases(project, answers):
    """Aliases whose cluster is not exactly their person. `answers` has id and cluster_id."""
    (right,) = one_row(
        project,
        f"""select count(*) from (
            select count(*) over (partition by person, cluster_id) as together,
                count(*) over (partition by person) as in_person,
                count(*) over (partition by cluster_id) as in_cluster
            from {project.source("truth")} as truth full join {answers} as answers using (id)
        ) as sizes where together = in_person and together = in_cluster""",
    )
    sizes = one_row(
        project, f"select (select count(*) from {project.source('truth')}), count(*) from {answers} as a"
    )
    return max(sizes) - right


def _resolve(project):
    cost = first_build(project, "+identity__user_aliases")
    aliases = project.output("identity__user_aliases")
    digits = " ".join(f"when '{name}' then '{digit}'" for digit, name in enumerate(graphs.FIVE_TYPES, 1))
    answers = f"(select case alias_type {digits} end || alias as id, merged_id as cluster_id from {aliases})"
    assert _wrong_aliases(project, answers) == 0
    return cost


def _cost(options, make, runs=None, **settings):
    with _graph("duckdb", make, **settings) as project:
        return median_cost([_resolve(project) for _ in range(runs or options.runs)])


def _people(options, links, five_types=True, long_ids=True):
    shape = {"five_types": five_types, "long_ids": long_ids, "mean_size": options.mean_size}
    return partial(graphs.people, links=int(links * options.scale), seed=options.seed, **shape)


def _node_ids(project):
    """Each column's value, cleaned, behind the digit of its type."""
    (source,) = project.vars["identity_sources"]
    return [
        f"'{graphs.FIVE_TYPES.index(name) + 1}' || {'lower' * (name == 'email')}(trim({column}))"
        for name, columns in source["identifiers"].items()
        for column in ([columns] if isinstance(columns, str) else columns)
    ]


def against_splink(database, name, shapes, options):
    for five_types, long_ids in shapes:
        make = _people(options, MILLION, five_types, long_ids)
        with _graph(database, make) as project:
            ours, theirs = [], []
            for _ in range(options.runs):
                ours.append(_resolve(project))
                cost, clusters = run_peer(project, "splink", _node_ids(project))
                theirs.append(cost)
                # With five types it fuses the people who share a device, as plain components must.
                assert five_types or _wrong_aliases(project, clusters) == 0
                project.warehouse.execute(f"drop table {clusters}")
        work = f"{name}, {'five types' if five_types else 'one type'}, {'long' if long_ids else 'short'} ids"
        ours, theirs = median_cost(ours), median_cost(theirs)
        clustering = replace(theirs, warehouse_s=theirs.nodes["clustering"])
        yield Figure(work, ours, "Splink's clustering", clustering, True)
        yield Figure("The same", ours, "Splink from the raw rows", theirs, True)


def against_textbook(options):
    for work, make in [
        ("100,000 links, five types", _people(options, MILLION // 10)),
        (
            "A 100,000-link chain",
            partial(graphs.chain, links=int(100_000 * options.scale), seed=options.seed),
        ),
    ]:
        with _graph("duckdb", make, ("links", "truth", "nodes", "edges")) as project:
            ours = _resolve(project)
            theirs, walked = run_peer(project, "textbook")
            yield {
                "Graph, on DuckDB": work,
                "Ours, s": f"{ours.warehouse_s:.1f}",
                "Depth-10 walk, s": f"{theirs.warehouse_s:.1f}" if walked else f"stopped at {WALK_LIMIT_S}",
                "Its wrong aliases": f"{_wrong_aliases(project, walked):,}" if walked else "",
            }


def hard_graphs(options):
    ordinary = _cost(options, _people(options, MILLION), memory_limit="4GB")
    larger = _cost(options, _people(options, 10 * MILLION), runs=1, memory_limit="4GB")
    yield Figure("10 million links, `memory_limit` 4 GB", larger, "a million", ordinary)
    hub = _cost(options, partial(graphs.hub, links=int(MILLION * options.scale), seed=options.seed))
    yield Figure("One value on a million devices", hub, "ordinary links", ordinary)
    chain = _cost(options, partial(graphs.chain, links=int(100_000 * options.scale), seed=options.seed))
    ordinary = _cost(options, _people(options, 100_000, five_types=False))
    yield Figure("A 100,000-link chain", chain, "ordinary links", ordinary)
