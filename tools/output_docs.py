"""Writes docs/outputs.md from the models' YAML, so that each output is described once. Run by `make docs`."""

import re

import yaml
from harness import PACKAGE_ROOT

PAGE = PACKAGE_ROOT / "docs" / "outputs.md"
FOLDERS = (
    "aliases",
    "mapping",
    "events",
    "people",
    "consent",
    "accuracy",
    "groups",
    "companies",
    "existing",
    "monitoring",
)
TEMPLATE = """# Outputs

The outputs land in `<your schema>_identity`. Most queries need only `identity__persons` and
`identity__events_stitched`, which join on `merged_id`. To see what each column means, follow a link below,
or run `dbt docs generate` and `dbt docs serve`.

| Output | One row for each |
|---|---|
{rows}

The outputs of a feature are built only when you use it. Tables named `int_identity__*`, and columns that
start with `_`, may change in any release.

The package also has example queries, which `dbt compile --select <name>` prints:
{analyses}.
For the timeline, set the var `identity_timeline_of` to a `merged_id`.
"""


def documented_outputs():
    """Each public model's YAML, with the `file` that it is in."""
    files = [file for folder in FOLDERS for file in sorted((PACKAGE_ROOT / "models" / folder).glob("*.yml"))]
    return [
        model | {"file": file.relative_to(PACKAGE_ROOT).as_posix()}
        for file in files
        for model in yaml.safe_load(file.read_text())["models"]
        if model["name"].startswith("identity__")
    ]


def grain(model):
    """The first sentence of a description says what a row is."""
    found = re.match(r"One row for each (.*?)\.( |$)", " ".join(model["description"].split()))
    if not found:
        raise ValueError(f"The description of {model['name']} must start with 'One row for each'.")
    return found[1]


def page():
    rows = [f"| [`{it['name']}`](../{it['file']}) | {grain(it)} |" for it in documented_outputs()]
    analyses = sorted((PACKAGE_ROOT / "analyses").glob("*.sql"))
    return TEMPLATE.format(
        rows="\n".join(rows),
        analyses=",\n".join(f"[`{file.stem}`](../analyses/{file.name})" for file in analyses),
    )


if __name__ == "__main__":
    PAGE.write_text(page())
