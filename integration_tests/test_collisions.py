"""Two values that share a 64-bit key stop the run, and change no table."""

import pytest
from harness.compare import ALIASES, assert_equals_solver, assert_same_rows
from harness.visits import add_visits, at, visit

pytestmark = pytest.mark.warehouses("duckdb", "postgres")

# Without a salt, it ignores the letter case of the columns whose names start as given.
WEAK_HASH = """
{% macro ADAPTER___hash(values) %}
    {% set read = [] %}
    {% for value in values %}
        {% set is_weak = values[0] is string and modules.re.fullmatch('PREFIX[0-9]', value | string) %}
        {% do read.append('lower(' ~ value ~ ')' if is_weak else value) %}
    {% endfor %}
    {% do return(identity_resolution.ADAPTER___hash(read)) %}
{% endmacro %}
"""


@pytest.mark.parametrize(("prefix", "model"), [("raw_", "int_identity__sets"), ("alias_", ALIASES)])
def test_a_collision_fails_with_the_fix_in_a_daily_run_and_a_full_one(project, prefix, model):
    add_visits(
        project, [visit(d="aB", loaded_at=at()), visit(d="x", loaded_at=at(day=2))], loaded_at="loaded_at"
    )
    project.write(
        "macros/weak.sql", WEAK_HASH.replace("ADAPTER", project.warehouse.name).replace("PREFIX", prefix)
    )
    search_order = [project.name, "identity_resolution"]
    project.config["dispatch"] = [{"macro_namespace": "identity_resolution", "search_order": search_order}]
    project.build(ALIASES)
    before = project.rows(model)

    project.append("visits", [visit(d="Ab", loaded_at=at(day=3))])
    for full_refresh in (False, True):
        run = project.build(ALIASES, full_refresh=full_refresh, check=False)
        assert run.statuses[model] == "error"
        assert "identity_key_salt" in run.output
        assert_same_rows(project.rows(model), before, model)

    project.vars["identity_key_salt"] = 1
    project.build(ALIASES)
    assert_equals_solver(project, [ALIASES])
