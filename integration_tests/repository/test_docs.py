"""The manual matches the package."""

import re
import subprocess
from copy import deepcopy
from datetime import datetime

import output_docs
import pytest
import yaml
from harness import PACKAGE_ROOT
from harness.project import copy_package

README = (PACKAGE_ROOT / "README.md").read_text()
PAGES = sorted((PACKAGE_ROOT / "docs").glob("*.md"))
BESIDE_CODE = [
    page
    for folders in ("models/*", "macros/*", "tools/*", "src/*/*", "integration_tests/*")
    for page in sorted(PACKAGE_ROOT.glob(f"{folders}/README.md"))
]
MANUAL = "\n".join(page.read_text() for page in PAGES)

pytestmark = pytest.mark.warehouses("duckdb")


def readme_tables():
    """Each table of the README as a list of dicts. An empty cell is None."""
    for table in re.findall(r"(?:^\|.*\n)+", README, re.MULTILINE):
        header, _, *rows = (
            [cell.strip() or None for cell in line.split("|")[1:-1]] for line in table.splitlines()
        )
        yield [dict(zip(header, row, strict=True)) for row in rows]


VISITS, CUSTOMERS, PEOPLE, *_ = readme_tables()
PACKAGES, SETTINGS = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", README, re.DOTALL))
(PIN,) = PACKAGES["packages"]


def tagged_repository(folder):
    """The package as it stands, in a repository with the tag that the README pins."""
    copy_package(folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.test"]
    for command in ("init --quiet", "add .", "commit --quiet --message release", f"tag {PIN['revision']}"):
        subprocess.run([*git, *command.split()], cwd=folder, check=True)
    return folder.as_uri()


@pytest.fixture(scope="module")
def readme_project(new_project, tmp_path_factory):
    """The README's YAML over its rows, as printed. The optional outputs are turned on too."""
    project = new_project()
    project.write(
        "packages.yml", {"packages": [PIN | {"git": tagged_repository(tmp_path_factory.mktemp("git"))}]}
    )
    project.dbt("deps")
    project.vars = deepcopy(SETTINGS["vars"]) | {"identity_review": True, "identity_accuracy": True}
    project.vars["identity_sources"][-1]["consent"] = {"email": {"opted_in": True}}
    visits = [row | {"event_time": datetime.fromisoformat(row["event_time"])} for row in VISITS]
    project.create_table("visits", dict.fromkeys(VISITS[0], "text") | {"event_time": "timestamp"}, visits)
    project.create_table("customer", dict.fromkeys(CUSTOMERS[0], "text"), CUSTOMERS)
    project.write("models/stg_page_visits.sql", "select * from {{ source('raw', 'visits') }}")
    stripe = {"name": "stripe", "schema": project.schema, "tables": [{"name": "customer"}]}
    project.write("models/stripe.yml", {"sources": [stripe]})
    project.dbt("build", "--warn-error")
    return project


def test_the_readmes_rows_give_the_people_that_it_prints(readme_project):
    aliases = readme_project.rows("identity__user_aliases") + readme_project.rows("identity__mapping")
    events = readme_project.rows("identity__events_stitched")

    def printed(person):
        def listed(rows, column):
            values = {row[column] for row in rows if row["merged_id"] == person["merged_id"]}
            return ", ".join(sorted(values - {person["canonical_alias"]}))

        return {
            "Person": person["canonical_alias"],
            "Also known as": listed(aliases, "alias"),
            "Events": listed(events, "event_id"),
        }

    people = map(printed, readme_project.rows("identity__persons"))
    assert sorted(people, key=lambda row: row["Person"]) == PEOPLE


def test_the_readme_pins_no_release_before_this_one():
    version = yaml.safe_load((PACKAGE_ROOT / "dbt_project.yml").read_text())["version"]
    pinned, current = ([*map(int, it.removeprefix("v").split("."))] for it in (PIN["revision"], version))
    assert pinned >= current


def test_every_output_column_is_documented(readme_project):
    built = {
        name: set(columns)
        for name, columns in readme_project.tables().items()
        if name.startswith("identity__")
    }
    del built["identity__placeholders"]
    # The tests of their own features build these, and call assert_columns_are_documented on each.
    names = "households companies company_aliases memberships existing_ids daily_tenant_health"
    groups = [f"identity__{name}" for name in names.split()]
    documented = [model for model in output_docs.documented_outputs() if model["name"] not in groups]
    assert built == {model["name"]: {column["name"] for column in model["columns"]} for model in documented}


def test_the_page_of_outputs_is_up_to_date():
    assert output_docs.PAGE.read_text() == output_docs.page(), "run `make docs`"


def test_every_setting_is_documented(readme_project):
    readme_project.write(
        "macros/names.sql",
        """{% macro names() %}
            {% for name in identity_resolution._defaults() %}
                {{ log('setting identity_' ~ name, true) }}
            {% endfor %}
            {% for name in identity_resolution._source_keys() %}
                {{ log('setting ' ~ name, true) }}
            {% endfor %}
        {% endmacro %}""",
    )
    names = set(re.findall(r"setting (\w+)", readme_project.dbt("run-operation", "names").output))
    assert {"identity_sources", "loaded_at"} <= names
    for file in [*PACKAGE_ROOT.glob("m*/**/*.*ml"), *PACKAGE_ROOT.glob("[amt]*/**/*.sql")]:
        names |= set(re.findall(r"var\('(identity_\w+)'", file.read_text()))
    assert [name for name in sorted(names) if not re.search(f"`{name}(`|: )", MANUAL)] == []


def test_the_manual_purges_every_table_from_which_databricks_deletes_rows():
    files = (PACKAGE_ROOT / "models/sources").glob("*.sql")
    page = (PACKAGE_ROOT / "docs/repair.md").read_text()
    of_days = [file.stem for file in files if "_config('days'" in file.read_text()]
    assert of_days and [name for name in of_days if f"reorg table {name} apply (purge)" not in page] == []


@pytest.mark.parametrize(
    "page",
    [PACKAGE_ROOT / "README.md", *PAGES, *BESIDE_CODE],
    ids=lambda page: str(page.relative_to(PACKAGE_ROOT)),
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
