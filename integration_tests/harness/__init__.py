"""Consumer dbt projects on real databases, for the tests and the benchmarks."""

from harness.project import PACKAGE_ROOT, Project, Run
from harness.warehouse import Warehouse, open_warehouse

__all__ = ["PACKAGE_ROOT", "Project", "Run", "Warehouse", "open_warehouse"]
