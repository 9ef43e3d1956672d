from contextlib import ExitStack

import pytest
from harness import Project, open_warehouse


@pytest.fixture(scope="session")
def started_warehouse(tmp_path_factory):
    """Gives a warehouse by name, starting each one once."""
    started = {}
    with ExitStack() as stack:

        def get(name):
            if name not in started:
                started[name] = stack.enter_context(open_warehouse(name, tmp_path_factory.mktemp(name)))
            return started[name]

        yield get


@pytest.fixture(scope="module")
def warehouse(request, started_warehouse):
    return started_warehouse(request.param)


@pytest.fixture(scope="module")
def new_project(warehouse, tmp_path_factory):
    """Makes projects that last as long as the module, for builds that many tests share."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            Project(warehouse, tmp_path_factory.mktemp("project"), **options)
        )


@pytest.fixture
def project(warehouse, tmp_path):
    with Project(warehouse, tmp_path) as project:
        yield project
