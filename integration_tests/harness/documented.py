"""Compares the columns of an output with those in its YAML."""

from output_docs import documented_outputs


def assert_columns_are_documented(project, model):
    """The same columns, in the same order. The output must have a row."""
    (documented,) = (it for it in documented_outputs() if it["name"] == model)
    built, listed = list(project.rows(model)[0]), [column["name"] for column in documented["columns"]]
    assert built == listed, f"{model} has {built}, but its YAML lists {listed}"
