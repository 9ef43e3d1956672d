"""Google's published rules for on-demand billing, applied to the sizes of the emulator's partitions.

- A statement bills the columns that it reads, in the partitions that its constant filters leave.
- Such a filter on the first clustering column also skips each partition that has none of its days.
- A delete, update or merge also bills every column of those partitions of its target.
- A value has the size of its type, text has two bytes more than its UTF-8, and a null has none.

No credit is taken for skipping blocks inside a partition, for pruning by a join, or for a delete that
empties whole partitions.
"""

import re
from collections import defaultdict

from warehouses.googlesql import split_statements
from zetasql.wasi._pb2.zetasql.public.type_pb2 import TypeKind

from meter.days import ALL_DAYS, in_both
from meter.scans import scans_of
from meter.tree import inherited, kind, unwrap

FIXED_SIZES = {"BOOL": 1, "NUMERIC": 16, "BIGNUMERIC": 32} | dict.fromkeys(
    ["INT64", "DOUBLE", "DATE", "DATETIME", "TIME", "TIMESTAMP"], 8
)
CHANGES = ("InsertStmt", "DeleteStmt", "UpdateStmt", "MergeStmt", "TruncateStmt")
# The column, and the unit if it has one. The emulator does not keep these.
PARTITION_BY = re.compile(r"partition by\s+(?:\w+\()?`?(\w+)`?(?:,\s*(\w+))?")
CLUSTER_BY = re.compile(r"cluster by\s+`?(\w+)")


class Meter:
    """Must see every statement that makes or changes a table, before it runs."""

    def __init__(self, warehouse):
        self.warehouse = warehouse
        self.analyzer = warehouse.analyzer
        self._sizes = {}
        self._layouts = {}

    def forget(self):
        """Call this after changing a table in some other way."""
        self._sizes.clear()

    def bill(self, script):
        """The bytes that a script is about to bill, by table. Its statements all see today's sizes.

        A table that the script itself makes has no size yet, and counts as empty.
        """
        billed, made, written = defaultdict(int), [], []
        for statement in split_statements(script):
            resolved = unwrap(self.analyzer.analyze(statement))
            scans = scans_of(resolved, self.analyzer.views)
            for table in {scan.table for scan in scans}.difference(made):
                billed[table] += self._bytes(table, [scan for scan in scans if scan.table == table])
            if kind(resolved).startswith("CreateTable"):
                made.append(".".join(inherited(resolved, "name_path")))
                self._layouts[made[-1]] = re.split(r"\sas\s", statement)[0]
            elif kind(resolved) in CHANGES:
                written.append(resolved.table_scan.table.full_name)
        for table in made + written:
            self._sizes.pop(table, None)
        return dict(billed)

    def _bytes(self, table, scans):
        if table not in self._sizes:
            self._sizes[table] = self._measure(table)
        total = 0
        for spans, sizes in self._sizes[table]:
            reaching = [scan for scan in scans if _reaches(scan, spans)]
            total += sum(sizes[column] for column in set().union(*(scan.columns for scan in reaching)))
            total += sum(sizes.values()) if any(scan.is_changed for scan in reaching) else 0
        return total

    def _measure(self, table):
        """For each partition, the first and last day of each column that prunes, and each column's bytes."""
        partition, cluster = (
            pattern.search(self._layouts.get(table, "")) for pattern in (PARTITION_BY, CLUSTER_BY)
        )
        types = {name: TypeKind.Name(found.type_kind)[5:] for name, found in self.analyzer.columns(table)}
        pruning = [
            match[1] for match in (partition, cluster) if match and types[match[1]] in ("DATE", "TIMESTAMP")
        ]
        ends = [f"{end}(date(`{name}`))" for name in pruning for end in ("min", "max")]
        _, rows = self.warehouse.execute(
            f"select {', '.join([*ends, *map(_size, types, types.values())])} from `{table}`"
            + (f" group by date_trunc(date(`{partition[1]}`), {partition[2] or 'day'})" if partition else "")
        )
        return [
            (
                dict(zip(pruning, zip(row[0::2], row[1::2], strict=False), strict=False)),
                dict(zip(types, map(int, row[len(ends) :]), strict=True)),
            )
            for row in rows
        ]


def _reaches(scan, spans):
    """Nulls, which have no span, are always reached."""
    return all(in_both([span], scan.days.get(column, ALL_DAYS)) for column, span in spans.items() if span[0])


def _size(name, type_name):
    if type_name in ("STRING", "BYTES"):
        return f"coalesce(sum(2 + byte_length(`{name}`)), 0)"
    return f"{FIXED_SIZES[type_name]} * count(`{name}`)"
