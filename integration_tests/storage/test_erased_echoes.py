"""An account that only repeats a value of its row goes with that value, and with no other."""

from harness.compare import assert_equals_solver, columns_holding
from harness.visits import add_visits, at, visit
from reference import alias_id

ACCOUNTS = "select alias from {} where alias_type = 'user_id'"


def test_an_echo_is_erased_only_with_the_value_that_it_repeats(project):
    """Each row's device is erased. Half are on a day that is not read again, and the texts sort both ways."""
    rows = [
        visit(
            day=day,
            u=f"{echoed}{day}".upper(),
            d=f"{kept}{day}",
            device_id=f"{gone}{day}",
            loaded_at=at(day=day),
        )
        for day in (1, 9)
        for echoed, kept, gone in [
            ("a-kept", "a-kept", "b-gone"),
            ("d-kept", "d-kept", "c-gone"),
            ("e-gone", "f-kept", "e-gone"),
            ("h-gone", "g-kept", "h-gone"),
        ]
    ]
    add_visits(project, rows, loaded_at="loaded_at")
    project.set_overrides([])
    project.build("+identity__user_aliases")
    erased = [row["device_id"] for row in rows]
    project.set_overrides([{"action": "erase", "alias_id": alias_id("device_id", it)} for it in erased])
    project.build()

    _, accounts = project.warehouse.execute(ACCOUNTS.format(project.output("identity__user_aliases")))
    assert {alias for (alias,) in accounts} == {"A-KEPT1", "D-KEPT1", "A-KEPT9", "D-KEPT9"}
    assert columns_holding(project, ["-gone", "-GONE"]) == set()
    assert_equals_solver(project)
