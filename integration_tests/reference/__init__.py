"""A plain Python solver of the rules, to check the SQL against.

It was written from the rules' text and shares no code or method with the SQL: links are replayed one by one.
"""

from reference.solution import Solution
from reference.values import alias_id


def solve(variables, tables, overrides=()):
    """What the package must build.

    `variables` are the dbt vars. `tables` maps each source's name to its rows, as dicts. Where a source takes
    SQL (`identifiers`, `timestamp`, `where`, ...), give a column name. `overrides` are that table's rows.
    """
    return Solution(variables, tables, overrides)


__all__ = ["Solution", "alias_id", "solve"]
