"""The suite's command-line options. pyproject.toml loads this plugin before the arguments are read."""

from harness.warehouse import LOCAL_WAREHOUSES

# To keep `make test` short, these files meet PostgreSQL only with `--warehouse postgres`.
POSTGRES_ON_REQUEST = {
    *("analyses", "cases", "data", "findings", "health", "incremental", "install", "monitoring_tools"),
    *("operations", "people", "persons", "presets", "settings", "stitch", "suggest", "upgrade"),
}


def pytest_addoption(parser):
    parser.addoption(
        "--warehouse",
        action="append",
        help="where to run; may be repeated (default: duckdb and postgres)",
    )
    parser.addoption("--seeds", type=int, default=1, help="seeds for each randomized test (default: 1)")
    parser.addoption("--first-seed", type=int, default=0, help="the first of those seeds (default: 0)")


def pytest_configure(config):
    config.addinivalue_line("markers", "warehouses(*names): run only on those of the chosen warehouses")


def pytest_generate_tests(metafunc):
    option = metafunc.config.getoption
    if "warehouse" in metafunc.fixturenames:
        is_quick = metafunc.definition.path.stem.removeprefix("test_") in POSTGRES_ON_REQUEST
        names = option("warehouse") or (["duckdb"] if is_quick else LOCAL_WAREHOUSES)
        metafunc.parametrize("warehouse", names, indirect=True, scope="module")
    if "seed" in metafunc.fixturenames:
        seeds = range(option("first_seed"), option("first_seed") + option("seeds"))
        metafunc.parametrize("seed", seeds, ids="seed{}".format, scope="module")


def pytest_collection_modifyitems(config, items):
    def is_elsewhere(item):
        marker = item.get_closest_marker("warehouses")
        chosen = item.callspec.params.get("warehouse") if hasattr(item, "callspec") else None
        return marker and chosen and chosen not in marker.args

    config.hook.pytest_deselected(items=[item for item in items if is_elsewhere(item)])
    items[:] = [item for item in items if not is_elsewhere(item)]
    # The slowest go first, so that the workers end together.
    items.sort(key=lambda item: ("storage" not in item.path.parts, "repository" in item.path.parts))
