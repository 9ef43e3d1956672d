"""What a resolved statement reads: each table scan, with views and CTEs written out at each use."""

from dataclasses import dataclass

from meter.days import bounds, day_column, narrowed
from meter.tree import children, ids, inherited, kind, outputs, unwrap

INNER, LEFT = 0, 1
EXISTS = 2


@dataclass
class Scan:
    table: str
    # Only those that the statement's result depends on.
    columns: set
    # The spans of days to which constant filters confine each column.
    days: dict
    # The statement deletes or updates rows of this table.
    is_changed: bool = False


def scans_of(statement, views):
    """`views` has the resolved `create view` of each view, by its full name."""
    reader = _Reader(views, [])
    reader.statement(unwrap(statement))
    return reader.scans


class _Reader:
    """Walks down from the result, carrying the ids of the columns that are needed and the days that are."""

    def __init__(self, views, scans):
        self.views = views
        self.scans = scans
        self.ctes = {}

    def statement(self, node):
        match kind(node):
            case "QueryStmt" | "CreateTableAsSelectStmt" | "InsertStmt":
                self.whole(node.query)
            case "DeleteStmt" | "UpdateStmt":
                self.table(node.table_scan, self.used(node.where_expr), bounds(node.where_expr), True)
            case "MergeStmt":
                needed = self.used(node.merge_expr, *node.when_clause_list)
                self.read(node.from_scan, needed, {})
                self.table(node.table_scan, needed, bounds(node.merge_expr), True)

    def whole(self, scan):
        if scan.WhichOneof("node"):
            self.read(scan, set(outputs(scan)), {})

    def used(self, *expressions):
        """The columns that the expressions name. Reads their subqueries on the way."""
        found = set()
        for node in map(unwrap, expressions):
            if kind(node) == "ColumnRef":
                found.add(node.column.column_id)
            elif kind(node) == "SubqueryExpr":
                found |= self.used(node.in_expr, *node.parameter_list)
                self.read(
                    node.subquery, set() if node.subquery_type == EXISTS else set(outputs(node.subquery)), {}
                )
            else:
                found |= self.used(*children(node))
        return found

    def read(self, scan, needed, days):
        node = unwrap(scan)
        match kind(node):
            case "TableScan":
                self.table(node, needed, days)
            case "FilterScan":
                self.read(
                    node.input_scan,
                    needed | self.used(node.filter_expr),
                    narrowed(days, bounds(node.filter_expr)),
                )
            case "ProjectScan":
                self.computed(node.input_scan, _only(node.expr_list, needed), needed, days)
            case "AggregateScan":
                keys, aggregates = node.parent.group_by_list, _only(node.parent.aggregate_list, needed)
                self.computed(node.parent.input_scan, [*keys, *aggregates], needed, days)
            case "JoinScan":
                needed, on = needed | self.used(node.join_expr), narrowed(days, bounds(node.join_expr))
                self.read(node.left_scan, needed, on if node.join_type == INNER else days)
                self.read(node.right_scan, needed, on if node.join_type in (INNER, LEFT) else days)
            case "SetOperationScan":
                # Any other operation than `union all` compares whole rows.
                for item in node.input_item_list:
                    self.renamed(item, outputs(node), set(outputs(node)) if node.op_type else needed, days)
            case "RecursiveScan":
                for item in (node.non_recursive_term, node.recursive_term):
                    self.renamed(item, outputs(node), set(outputs(node)), {})
            case "WithScan":
                self.ctes |= {entry.with_query_name: entry.with_subquery for entry in node.with_entry_list}
                self.read(node.query, needed, days)
            case "WithRefScan":
                query = self.ctes[node.with_query_name]
                self.read(query, *_translated(zip(outputs(node), outputs(query), strict=True), needed, days))
            case "LimitOffsetScan":
                if node.limit.resolved_literal_node.value.value.int64_value:
                    self.read(node.input_scan, needed, {})
            case "ArrayScan" | "OrderByScan" | "AnalyticScan":
                source = unwrap(node.input_scan)
                needed = needed | self.used(
                    *(part for part in children(node) if not kind(part).endswith("Scan"))
                )
                if node.HasField("input_scan"):
                    self.read(source, needed, {} if kind(node) == "AnalyticScan" else days)
            case other:
                assert other in ("SingleRowScan", "RecursiveRefScan"), f"The meter does not know a {other}"

    def computed(self, source, columns, needed, days):
        columns = list(map(unwrap, columns))
        passed = {
            day_column(new.expr): days[new.column.column_id]
            for new in columns
            if new.column.column_id in days
        }
        self.read(source, needed | self.used(*(new.expr for new in columns)), narrowed(days, passed))

    def renamed(self, item, outer, needed, days):
        self.read(
            item.scan, *_translated(zip(outer, ids(item.output_column_list), strict=True), needed, days)
        )

    def table(self, node, needed, days, is_changed=False):
        names = [(column.column_id, column.name) for column in node.parent.column_list]
        scan = Scan(node.table.full_name, *_translated(names, needed, days), is_changed)
        if view := self.views.get(scan.table):
            inner = [
                (column.name, column.column.column_id) for column in inherited(view, "output_column_list")
            ]
            query = inherited(view, "query")
            _Reader(self.views, self.scans).read(query, *_translated(inner, scan.columns, scan.days))
        else:
            self.scans.append(scan)


def _only(computed_columns, needed):
    return [new for new in map(unwrap, computed_columns) if new.column.column_id in needed]


def _translated(pairs, needed, days):
    pairs = list(pairs)
    return (
        {inner for outer, inner in pairs if outer in needed},
        {inner: days[outer] for outer, inner in pairs if outer in days},
    )
