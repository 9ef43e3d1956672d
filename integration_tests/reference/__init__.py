"""A plain Python solver of the rules, to check the SQL against.

It was written from the rules' text and shares no code or method with the SQL: links are replayed one by one.
"""

from reference.companies import Companies
from reference.solution import Solution
from reference.values import alias_id


def solve(variables, tables, overrides=()):
    """What the package must build.

    `variables` are the dbt vars. `tables` maps each source's name to its rows, as dicts. Where a source takes
    SQL (`identifiers`, `timestamp`, `where`, ...), give a column name. `overrides` are that table's rows.
    """
    sources = [{"identifiers": {}} | source for source in variables["identity_sources"]]
    return Solution(variables | {"identity_sources": sources}, tables, overrides)


def solve_companies(variables, tables):
    """The same for the companies, where nobody is erased."""
    return Companies(variables, tables, solve(variables, tables))


__all__ = ["alias_id", "solve", "solve_companies"]
