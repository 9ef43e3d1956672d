"""Pairs that another tool scored are links like any other."""

import pytest
from harness import tangles
from harness.compare import SOLVED
from harness.days import Days

# Each source of pairs, with its identifiers and the type of each end.
PAIRS = {
    "contact_pairs": ({"contact_id": ["one", "other"]}, ("contact_id", "contact_id")),
    "account_pairs": ({"user_id": ["one", "other"]}, ("user_id", "user_id")),
    "mixed_pairs": ({"email": "one", "app_id": "other"}, ("email", "app_id")),
    "phone_pairs": ({"email": "one", "phone": "other"}, ("email", "phone")),
}


def random_pairs(days, types, count):
    """Mostly within one island, where the limits bite."""
    pairs = []
    for _ in range(count):
        island = days.random.randrange(tangles.ISLANDS)
        islands = (island, (island + days.random.choice([0, 0, 1])) % tangles.ISLANDS)
        ends = [str(days.rows._value(*end)) for end in zip(types, islands, strict=True)]
        pairs.append((*ends, days.random.choice([None, 0, 0.5, 0.9, 0.95, 0.95, 0.99, 0.999, 1])))
    return pairs


@pytest.mark.warehouses("duckdb")
@pytest.mark.slow
def test_scored_pairs_equal_the_solver_day_after_day(project, seed):
    days = Days(project, twin=None, seed=f"matches {seed}")
    for name, (identifiers, types) in PAIRS.items():
        project.create_table(
            name, {"one": "text", "other": "text", "p": "float"}, random_pairs(days, types, 120)
        )
        source = {"name": name, "source": ["raw", name], "identifiers": identifiers, "score": "p"}
        project.vars["identity_sources"].append(source)
    days.build(*SOLVED)
    outcomes = {link["outcome"] for link in project.rows("identity__links") if link["score"]}
    assert outcomes == {"used", "redundant", "different_accounts", "shared_alias"}

    # First only scores change, and then only the exact links.
    for name in PAIRS:
        project.edit(name, lambda row: row | {"p": days.random.choice([0.1, 0.97] + [row["p"]] * 20)})
    days.build(*SOLVED)
    days.load()
    days.delete_rows()
    days.erase()
    days.build(*SOLVED)

    project.append("contact_pairs", [("new 1", "new 2", 95)])
    assert (
        "'contact_pairs': score has a value that is not from 0 to 1"
        in project.build("int_identity__matches", check=False).output
    )
