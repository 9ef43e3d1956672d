"""identity__links against the solver."""

import random

import pytest
from harness.compare import assert_same_rows
from reference import solve

from outputs.rows import day


def tangle(seed):
    chance = random.Random(seed)

    def pick(pattern, count, share):
        return pattern.format(chance.randrange(count)) if chance.random() < share else None

    rows = [
        {
            "user_id": pick("u{}", 60, 0.3),
            "old_user_id": pick("u{}", 60, 0.04),
            "email": pick("e{}@x.test", 120, 0.6),
            "phone": pick("555000{}", 120, 0.4),
            "anonymous_id": pick("d{}", 150, 0.7),
            "seen": chance.choice([None, *map(day, range(20))]),
        }
        for _ in range(300)
    ]
    return rows + [{"email": "hub@x.test", "anonymous_id": f"d{n}", "seen": day(1)} for n in range(12)]


@pytest.mark.warehouses("duckdb")
def test_links_equal_the_solver_and_an_unlink_of_no_link_warns(project, seed):
    rows = tangle(seed)
    columns = dict.fromkeys(rows[0], "text") | {"seen": "timestamp"}
    tables = {"web": rows[::2], "app": rows[1::2] + rows[:20]}
    identifiers = {name: name for name in ("email", "phone", "anonymous_id")}
    identifiers["user_id"] = ["user_id", "old_user_id"]
    for name, table in tables.items():
        project.create_table(name, columns, table)
    project.vars = {
        "identity_sources": [
            {"name": name, "source": ["raw", name], "identifiers": identifiers, "timestamp": "seen"}
            for name in tables
        ],
        "identity_max_devices_per_alias": 10,
        "identity_crowded_above": 3,
    }
    plain = solve(project.vars, tables, [])
    pair = ("alias_type", "alias", "other_alias_type", "other_alias")
    overrides = [
        {"action": "unlink", **{key: plain.links[40][key] for key in pair}},
        {"action": "link", **dict(zip(pair, ("user_id", "u1", "email", "new@x.test"), strict=True))},
        {"action": "unlink", **dict(zip(pair, ("user_id", "u1", "email", "typo@x.test"), strict=True))},
        {"action": "erase", "alias_id": plain.aliases[5]["alias_id"]},
    ]
    project.set_overrides(overrides)
    project.build("identity__links")

    expected = solve(project.vars, tables, overrides).links
    links = project.rows("identity__links")
    assert_same_rows(links, expected, "links")
    assert len({link["outcome"] for link in links}) == 6
    for link in links:
        blamed = link["cause_alias_id"] in (link["alias_id"], link["other_alias_id"])
        assert blamed == (link["outcome"] in ("crowded", "too_common"))
    (unmatched,) = project.dbt("test", "--select", "identity_override_unlinks_match").result
    assert (unmatched.status, unmatched.failures) == ("warn", 1)
