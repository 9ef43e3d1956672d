"""Follows a recipe in the manual word for word."""

import re

import yaml

from harness.project import PACKAGE_ROOT


def blocks(page, heading):
    """The code blocks under a heading by language, and any `vars` of the YAML."""
    section = (PACKAGE_ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    found = dict(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL))
    settings = yaml.safe_load(found.get("yaml", "{}"))
    return found | ({"vars": settings["vars"]} if "vars" in settings else {})


def declare(project, sources):
    """Gives the project's tables a recipe's names. `sources` maps each source to its tables."""
    listed = [
        {"name": name, "schema": project.schema, "tables": [{"name": table} for table in tables]}
        for name, tables in sources.items()
    ]
    project.write("models/recipe.yml", {"sources": listed})
