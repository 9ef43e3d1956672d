from contextlib import ExitStack
from copy import deepcopy
from functools import cache
from types import SimpleNamespace

import pytest
from harness import Project
from playwright.sync_api import sync_playwright
from reference import alias_id

from dbt_identity.report.page import write_page
from dbt_identity.report.privacy import short_id
from dbt_identity.report.reading import DbtProject, read_results
from report.browsers import find_browser
from report.shop import FAMILY, QUOTED, build_shop, read_in_process

CHROMIUM_OPTIONS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="session")
def shop_on(tmp_path_factory):
    """Builds and reads the shop once on each warehouse, for all the files here."""

    @cache
    def read(warehouse):
        with Project(warehouse, tmp_path_factory.mktemp("shop")) as project:
            build_shop(project)
            results = read_results(DbtProject(project_dir=project.path), 30, 20, f"user_id:{QUOTED}", print)
            files = [file for name in ("logs", "target") for file in (project.path / name).rglob("*.*")]
            traces = b"".join(file.read_bytes() for file in files)
            kiosk = read_in_process(project, "anonymous_id:kiosk")
            tablet = read_in_process(project, "email:jo.doe@home.test")
            family = read_in_process(project, short_id(alias_id("user_id", FAMILY[0])))
        return SimpleNamespace(results=results, kiosk=kiosk, tablet=tablet, family=family, traces=traces)

    return read


@pytest.fixture
def shop(shop_on, warehouse):
    """A copy, which a test may change."""
    return deepcopy(shop_on(warehouse))


@pytest.fixture(scope="module")
def browser():
    executable = find_browser("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_OPTIONS)


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens the report on some results. It must ask for no other file, and raise no error."""
    file = tmp_path / "report.html"
    requests, errors = set(), []
    with ExitStack() as stack:

        def open_page(results, width=1280, show_identifiers=True, **options):
            write_page(results, file, show_identifiers)
            context = browser.new_context(offline=True, viewport={"width": width, "height": 900}, **options)
            stack.enter_context(context).set_default_timeout(120_000)
            page = context.new_page()
            page.on("request", lambda request: requests.add(request.url))
            page.on("pageerror", lambda error: errors.append(error))
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.goto(file.as_uri())
            return page

        yield open_page
    assert (requests, errors) == ({file.as_uri()}, [])
