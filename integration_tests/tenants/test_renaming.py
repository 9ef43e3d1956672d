"""Erasures and opt-outs cannot follow a tenant to a new name, so a run that sees one stops."""

import pytest
from harness.visits import at
from reference.values import id_in_tenant

COLUMNS = dict.fromkeys(("shop", "email", "choice"), "text") | {"seen_at": "timestamp"}
VALUES, POINTS = "int_identity__day_values", "identity__contact_points"
KIM, LEE, MAX = (f"{name}@example.test" for name in ("kim", "lee", "max"))
REFUSAL = "the tenant 'north' seems to be renamed to 'nord'"


def load(project, **shops):
    rows = [
        (shop, email, None, at(day=day))
        for shop, emails in shops.items()
        for email in emails
        for day in (1, 9)
    ]
    project.create_table("people", COLUMNS, rows)


def start(project, **more):
    load(project, north=[KIM, LEE, MAX], south=[KIM, LEE], west=[KIM, MAX])
    source = {"name": "people", "source": ["raw", "people"], "tenant": "shop", "timestamp": "seen_at"}
    source |= {"identifiers": {"email": "email"}} | more
    project.vars |= {"identity_sources": [source], "identity_max_loss_pct": 100}
    return source


def test_a_rename_is_refused_until_the_old_name_is_back_but_a_tenant_may_leave(project):
    source = start(project, loaded_at="seen_at")
    erased = id_in_tenant("north", "email", KIM)
    project.set_overrides([{"action": "erase", "alias_id": erased}])
    project.build(VALUES)

    load(project, nord=[KIM, LEE, MAX], south=[KIM, LEE], west=[KIM, MAX])
    for _ in range(2):
        assert REFUSAL in project.build(VALUES, check=False).output

    # West leaves. South had one of its customers already, and the newcomer has the other.
    load(project, nord=[KIM, LEE, MAX], south=[KIM, LEE], east=[MAX])
    source["tenant"] = "case when shop = 'nord' then 'north' else shop end"
    project.build(VALUES)
    assert {row["tenant"] for row in project.rows(VALUES) if row["alias"] == KIM} == {"south"}


@pytest.mark.warehouses("duckdb")
@pytest.mark.slow
def test_a_rename_is_free_until_somebody_opts_out_and_can_then_be_accepted(project):
    source = start(project, consent={"email": {"opted_out": "choice = 'no'"}})
    project.build(POINTS)

    load(project, north=[KIM, LEE, MAX], sud=[KIM, LEE], west=[KIM, MAX])
    project.append("people", [("north", KIM, "no", at())])
    project.build(POINTS)

    source["tenant"] = "replace(shop, 'north', 'nord')"
    output = project.build(VALUES, check=False).output
    assert REFUSAL in output and """{identity_accept_loss: ["tenant north"]}""" in output
    project.vars["identity_accept_loss"] = ["tenant north"]
    project.build(VALUES)
