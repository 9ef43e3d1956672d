"""BigQuery's required partition filters and authorized views."""

import pytest
from harness.visits import add_visits, visit

pytestmark = pytest.mark.warehouses("bigquery")
FACTS = "int_identity__facts"


def test_every_read_of_a_table_that_requires_it_has_a_filter_on_its_partitions(project, monkeypatch):
    from google.cloud.bigquery import Client, TimePartitioning

    def with_requirement(client, *arguments, **options):
        table = describe(client, *arguments, **options)
        if table.table_id == "visits":
            table.require_partition_filter, table.time_partitioning = True, TimePartitioning(field="seen_at")
        return table

    describe = Client.get_table
    add_visits(project, [visit(d="d1"), visit(None, d="d2")], loaded_at="loaded_at", columns=["url"])
    (visits,) = project.vars["identity_sources"]
    project.vars["identity_sources"].append(visits | {"name": "no columns", "columns": []})
    monkeypatch.setattr(Client, "get_table", with_requirement)
    sent = "\n".join(project.build("int_identity__day_values").statements)
    assert sent.count("(`seen_at` is null or `seen_at` >= '0001-01-01')") == sent.count("`.`visits`") > 0
    assert len(project.rows(FACTS)) == 4


def test_a_view_is_authorized_where_it_is_asked(project, monkeypatch):
    from dbt.adapters.bigquery import BigQueryAdapter

    granted = []
    monkeypatch.setattr(
        BigQueryAdapter, "grant_access_to", lambda _, view, *rest: granted.append((view.name, rest))
    )
    add_visits(project, [visit(d="d1")])
    dataset = {"project": "other", "dataset": "raw"}
    project.config = {"models": {"+grant_access_to": [dataset]}}
    project.build("int_identity__format")
    assert granted == [("int_identity__format", ("view", None, dataset))]
