"""It behaves as models do: clone, defer, state, grants, contracts, unit tests, show, select and sample."""

import re
import shutil

import pytest
from harness import PACKAGE_ROOT, Project
from harness.compare import ALIASES, EVENTS, assert_equals_solver
from harness.project import copy_package
from harness.ten_days import STAGING, add_ten_days, contents, day_of_visits
from harness.visits import at, visit

pytestmark = pytest.mark.warehouses("duckdb", "postgres")
on_postgres = pytest.mark.warehouses("postgres")
on_duckdb = pytest.mark.warehouses("duckdb")


@pytest.fixture(scope="module")
def production(new_project, warehouse):
    project = new_project()
    add_ten_days(project)
    if warehouse.name == "postgres":
        warehouse.execute(f"create role {project.schema}")
        project.config = {"models": {"+unlogged": True, "+grants": {"select": [project.schema]}}}
    project.dbt("build")
    project.dbt("parse").result.write(str(project.path / "state" / "manifest.json"))
    return project


@pytest.fixture
def pull_request(production, tmp_path):
    """The same project with a schema of its own, and the arguments that name production's state."""
    with Project(production.warehouse, tmp_path) as project:
        shutil.copytree(production.path / "models", project.path / "models")
        project.vars, project.config, project.data = dict(production.vars), production.config, production.data
        yield project, ("--state", str(production.path / "state"))


@on_postgres
def test_a_ci_build_after_a_clone_leaves_production_alone(production, pull_request):
    project, state = pull_request
    project.dbt("clone", *state)
    production.append("visits", [visit(u="fay", e="lead1@x.test", loaded_at=at(day=10))])
    before = contents(production)
    project.dbt("build", "--select", "state:modified+", "int_identity__load_days+", *state)
    assert contents(production) == before
    assert_equals_solver(project)
    assert [row["change_type"] for row in project.rows("identity__id_changes")] == ["merged"]


def test_a_deferred_build_of_a_changed_staging_model_leaves_production_alone(production, pull_request):
    project, state = pull_request
    project.write("models/staged.sql", "-- Changed.\n" + STAGING)
    before = contents(production)
    project.dbt("build", "--select", "state:modified+", "--defer", *state)
    assert contents(production) == before
    assert_equals_solver(project)


@on_duckdb
@pytest.mark.slow
def test_a_change_of_settings_or_of_a_macro_selects_the_models(pull_request):
    project, state = pull_request

    def modified():
        return set(project.dbt("ls", "--select", "state:modified", "--output", "name", *state).result)

    assert modified() == set()
    project.vars["identity_bridging"] = "never"
    assert {"int_identity__members", ALIASES} <= modified()

    del project.vars["identity_bridging"]
    package = project.path / "dbt_packages" / "identity_resolution"
    package.unlink()
    copy_package(package)
    macro = package / "macros/dialect/walk.sql"
    macro.write_text(macro.read_text().replace("1 as steps", "1 + 0 as steps"))
    assert "int_identity__walks" in modified()


@on_postgres
def test_what_cannot_be_rebuilt_is_never_unlogged_and_grants_reach_the_outputs(production):
    _, rows = production.warehouse.execute(
        f"select relname, relpersistence = 'u', has_table_privilege('{production.schema}', oid, 'select') "
        f"from pg_class where relnamespace = '{production.identity_schema}'::regnamespace "
        "and relkind in ('r', 'v')"
    )
    unlogged = {name for name, is_unlogged, _ in rows if is_unlogged}
    stored = {
        f"int_identity__{name}" for name in ("facts", "day_values", "details", "erasures", "id_history")
    }
    assert "int_identity__edges" in unlogged
    assert not unlogged & stored
    assert {name for name, _, is_granted in rows if not is_granted} <= {"identity__placeholders"}


@on_postgres
def test_users_views_outlive_a_daily_run_after_a_crash_and_a_full_refresh(production):
    execute = production.warehouse.execute
    outputs = [
        name for name in production.tables() if name.startswith("identity__") and "placeholders" not in name
    ]
    for name in outputs:
        execute(f"create view {production.source(name)} as select * from {production.output(name)}")
    # A crash empties the unlogged tables.
    for (name,) in execute("select oid::regclass from pg_class where relpersistence = 'u' and relkind = 'r'")[
        1
    ]:
        execute(f"truncate {name}")
    production.append("visits", day_of_visits(11))
    for full_refresh in (False, True):
        production.build(full_refresh=full_refresh)
        assert set(outputs) <= set(production.warehouse.tables(production.schema))
        assert_equals_solver(production)


def row_statements(run):
    """Those that read or write rows: not views, drops, renames, or questions to the catalog."""
    texts = [re.sub(r"(?s)/\*.*?\*/|--[^\n]*", "", sql).strip().lower() for sql in run.statements]
    asks_catalog = r"information_schema|\(\s*describe\b|duckdb_\w+\(|\bpg_\w+\b(?!\()|false\s+limit 0\s*$"
    return [
        sql
        for sql in texts
        if re.match(r"select|with|insert|delete|merge|update|begin transaction;|create [a-z ]*table", sql)
        and not re.search(asks_catalog, sql)
    ]


@on_duckdb
def test_a_days_run_sends_few_statements_that_read_or_write_rows(production):
    production.append("visits", day_of_visits(11))
    assert len(row_statements(production.dbt("run"))) <= 70


def test_a_partial_selection_passes_and_a_model_that_lacks_its_work_says_what_to_select(production):
    production.append("visits", day_of_visits(12))
    production.dbt("build", "--select", f"+{ALIASES}")
    assert_equals_solver(production, [ALIASES])
    run = production.dbt("run", "--select", "int_identity__members", "int_identity__aliases", check=False)
    assert "--select +int_identity__aliases" in run.output
    assert_equals_solver(production, [ALIASES])
    production.build(ALIASES)


def test_a_pass_can_be_shown(production):
    (result,) = production.dbt("show", "--select", "int_identity__walks").result
    assert result.agate_table.column_names[:2] == ("node", "root") and len(result.agate_table.rows) == 5


@on_duckdb
@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"+contract": {"enforced": True}}, "Constraints must be defined"),
        ({"+materialized": "table"}, "+materialized: identity"),
    ],
)
def test_a_config_for_all_models_is_honoured_or_refused(pull_request, config, message):
    project, _ = pull_request
    project.config = {"models": {"identity_resolution": config}}
    run = project.dbt("run", "--select", "+int_identity__load_days", check=False)
    assert not run.success and message in run.output


@on_duckdb
def test_the_manuals_unit_test_of_a_model_that_calls_stitch_runs(production):
    page = (PACKAGE_ROOT / "docs/daily-running.md").read_text(encoding="utf-8")
    (recipe,) = [
        block for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL) if "unit_tests" in block
    ]
    production.write("models/unit.yml", recipe)
    production.write("models/orders.sql", "select 1 as order_id, 'x' as buyer_email")
    production.write(
        "models/orders_per_person.sql",
        "select merged_id, count(*) as orders from ("
        "{{ identity_resolution.stitch(ref('orders'), {'email': 'buyer_email'}) }}) as stitched group by 1",
    )
    run = production.dbt("build", "--select", "orders", "orders_per_person")
    assert run.statuses["orders_are_counted_by_person"] == "pass"


@pytest.mark.slow
def test_a_second_sample_replaces_the_first_and_a_real_build_replaces_both(project):
    def sample(first_day):
        project.dbt(
            "build",
            "--select",
            f"+{EVENTS}",
            "--exclude-resource-type=test",
            "--sample",
            f"{{start: '2024-01-{first_day:02}', end: '2024-01-12'}}",
        )
        return project.rows(EVENTS)

    add_ten_days(project)
    visits = project.vars["identity_sources"][0]
    visits["expires_after_days"] = 30
    project.config = {"models": {"consumer": {"staged": {"+event_time": "seen_at"}}}}
    assert len(sample(9)) == 20
    visits["columns"] = ["url", {"page": "url"}]
    assert [row["page"] for row in sample(6)].count("/6") == 10
    project.build(EVENTS)
    assert len(project.rows(EVENTS)) == 100
