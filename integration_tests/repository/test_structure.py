"""The shape of the package's code, read from its files."""

import re

from harness import PACKAGE_ROOT
from placeholder_hashes import read_seed, with_hashes

MACRO_FILES = list((PACKAGE_ROOT / "macros").rglob("*.sql"))


def folder_of(file):
    return file.relative_to(PACKAGE_ROOT / "macros").parts[0]


def test_a_folder_of_macros_calls_only_those_listed_before_it():
    page = (PACKAGE_ROOT / "docs/contributing.md").read_text()
    order = re.findall(r"^\| `(\w+)` \|", page[page.index("| Folder | Job |") :], re.MULTILINE)
    homes = {
        name: folder_of(file)
        for file in MACRO_FILES
        for name in re.findall(r"macro (\w+)\(", file.read_text())
    }
    assert set(homes.values()) == set(order)
    backwards = {
        f"{file.relative_to(PACKAGE_ROOT)} calls {homes[name]}/{name}"
        for file in MACRO_FILES
        for name in re.findall(r"identity_resolution\.(\w+)", file.read_text())
        if name in homes and order.index(homes[name]) > order.index(folder_of(file))
    }
    assert backwards == set()


def test_every_private_macro_is_called():
    texts = [
        file.read_text()
        for folder in ("macros", "models", "tests", "analyses")
        for file in (PACKAGE_ROOT / folder).rglob("*.*l")
    ]
    called = set(re.findall(r"identity_resolution\.(\w+)", "\n".join(texts))) | {"_report_data"}
    assert set(re.findall(r"macro (_\w+)\(", "\n".join(texts))) - called == set()


def test_each_model_that_can_be_turned_off_is_listed_for_an_erasure_to_drop():
    models = (PACKAGE_ROOT / "models").rglob("*.sql")
    optional = {
        file.stem for file in models if re.search(r"_config\((?!'memory)[^\n]*enabled=", file.read_text())
    }
    assert optional == set(
        re.findall(r"'(\w*identity__\w+)'", (PACKAGE_ROOT / "macros/storage/unused.sql").read_text())
    )


def test_only_methods_that_dbt_2_has_too_are_called_on_a_relation():
    """Its parser runs no code that is behind `execute`, so it would not find these."""
    text = "".join(file.read_text() for file in MACRO_FILES)
    called = set(re.findall(r"\b(?:relation|this|existing|staged)\.(\w+)\(", text))
    assert called and called <= {"include", "incorporate", "render", "without_identifier"}


def test_redshift_inherits_no_branch_of_postgresql():
    """dbt would take PostgreSQL's before the default."""
    macros = "".join(file.read_text() for file in (PACKAGE_ROOT / "macros" / "dialect").rglob("*.sql"))
    postgres, redshift = (
        set(re.findall(rf"macro {name}__(\w+)", macros)) for name in ("postgres", "redshift")
    )
    assert postgres and not postgres - redshift


def test_the_seed_has_the_hashes_of_its_placeholders():
    assert read_seed() == with_hashes(read_seed()), "Run tools/placeholder_hashes.py"
