"""docs/tutorial.md, followed word for word."""

import re
import shlex

import pytest
import yaml
from harness import PACKAGE_ROOT

PAGE = (PACKAGE_ROOT / "docs/tutorial.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.warehouses("postgres")
def test_the_tutorial_gives_the_table_that_it_prints(project):
    files = re.findall(r"`((?:seeds|models)/[\w.]+)`", PAGE)
    for name, content in zip(files, blocks("csv") + blocks("sql"), strict=True):
        project.write(name, content)
    project.vars = yaml.safe_load(blocks("yaml")[0])["vars"]
    commands = "".join(blocks("sh")).splitlines()
    *_, explained = [project.dbt(*shlex.split(command)[1:]) for command in commands]

    header, _, *rows = [line.strip("| ").split(" | ") for line in PAGE.splitlines() if line.startswith("|")]
    built = project.warehouse.execute(f"select {', '.join(header)} from {project.source('customers')}")[1]
    assert sorted(list(map(str, row)) for row in built) == sorted(rows)
    assert "anonymous_id:c1" in explained.output
    assert [row["alias"] for row in project.rows("identity__rejected_aliases")] == ["undefined"]
