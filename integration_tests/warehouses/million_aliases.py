"""Spark resolves a graph that is past its limits on recursion. It takes minutes, so it runs only by name."""

import pytest
from harness import Project, open_warehouse
from harness.compare import ALIASES

GIANT, CHAIN, SMALL = 1_100_000, 300, 1000

# In the giant, each alias links to a random earlier one. The chain is in time order, and so is one deep tree.
LINKS = f"""
    select 'giant-' || id as contact, 'giant-' || pmod(xxhash64(id), id) as other_contact,
        timestamp_seconds(if(id = 1, 1e9, 1e9 + 1 + pmod(xxhash64(-id), 20000000))) as seen_at
    from range(1, {GIANT})
    union all
    select 'chain-' || id, 'chain-' || (id - 1), timestamp_seconds(1e9 + id) from range(1, {CHAIN})
    union all
    select 'small' || id || '-1', 'small' || id || '-0', timestamp_seconds(1e9) from range({SMALL})
"""


@pytest.fixture
def project(tmp_path):
    with (
        open_warehouse("spark", tmp_path / "tables", **{"spark.sql.shuffle.partitions": "4"}) as spark,
        Project(spark, tmp_path / "project") as project,
    ):
        yield project


def test_a_person_of_over_a_million_aliases(project):
    project.create_table_as("links", LINKS)
    identifiers = {"contact_id": ["contact", "other_contact"]}
    project.vars["identity_sources"] = [
        {"name": "links", "source": ["raw", "links"], "timestamp": "seen_at", "identifiers": identifiers}
    ]
    project.build(ALIASES)
    # An alias's name says who it belongs to.
    _, people = project.warehouse.execute(
        f"select canonical_alias, split_part(alias, '-', 1), count(*) from {project.output(ALIASES)}"
        " group by merged_id, 1, 2"
    )
    sizes = {"giant": GIANT, "chain": CHAIN} | {f"small{number}": 2 for number in range(SMALL)}
    assert sorted(people) == sorted((f"{name}-0", name, size) for name, size in sizes.items())
