"""BigQuery works out a CTE again at each use, and refuses a query that comes to too much."""

import pytest
import sqlglot
from harness.visits import add_visits, visit
from sqlglot import exp

MODELS = ("int_identity__rate_moves", "int_identity__faults", "identity__findings")
MOST_SELECTS = 60


def inlined_selects(node, sizes):
    """How many selects a query has, counting those of a CTE at each use. `sizes` has the CTEs in scope."""
    if isinstance(node, exp.Table) and not node.db:
        return sizes.get(node.name, 0)
    for cte in node.ctes if isinstance(node, exp.Query) else []:
        sizes = sizes | {cte.alias: inlined_selects(cte.this, sizes)}
    parts = [part for part in node.iter_expressions() if not isinstance(part, exp.With)]
    return isinstance(node, exp.Select) + sum(inlined_selects(part, sizes) for part in parts)


def test_a_cte_counts_at_each_use():
    query = "with a as (select 1), b as (select * from a, a as again) select * from b, (select * from b)"
    assert inlined_selects(sqlglot.parse_one(query), {}) == 8


@pytest.mark.warehouses("duckdb")
def test_no_query_of_the_alarms_is_large_with_its_ctes_inlined(project):
    add_visits(project, [visit(d="d1")])
    sql = {
        result.node.name: result.node.compiled_code
        for result in project.build(MODELS[-1]).result
        if result.node.name in MODELS
    }
    sizes = {name: inlined_selects(sqlglot.parse_one(sql[name], dialect="duckdb"), {}) for name in MODELS}
    assert max(sizes.values()) <= MOST_SELECTS, sizes
