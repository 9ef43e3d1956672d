"""The days to which a filter confines a column. BigQuery prunes only by comparison with constants."""

from datetime import date, timedelta

from meter.tree import kind, unwrap

EPOCH = date(1970, 1, 1)
ALL_DAYS = [(date.min, date.max)]
# With more events than a sample has, the days between two that a statement lists would be listed too.
FILLED_GAP = timedelta(days=365)
# Around a partitioning column, these leave its day as it is.
SAME_DAY = ("date", "timestamp", "datetime")
MIRRORED = {"less": "greater", "greater": "less", "equal": "equal"}


def bounds(condition):
    """Each confined column's id, with the first and last day of each span that it may be in."""
    name, arguments = _call(condition)
    if name == "$and":
        return narrowed(*map(bounds, arguments))
    if name == "$or":
        return _widened([bounds(argument) for argument in arguments if not _is_false(argument)])
    if name == "$is_null":
        return {column: [] for column in _span(arguments[0], None, None)}
    days = [_constant_day(argument) for argument in arguments]
    if name == "$between" and all(days[1:]):
        return _span(arguments[0], *days[1:])
    if name == "$in" and all(days[1:]):
        return _widened([_span(arguments[0], day, day) for day in days[1:]])
    side = name.removeprefix("$").removesuffix("_or_equal")
    if side in MIRRORED and any(days):
        value, day, side = (
            (arguments[0], days[1], side) if days[1] else (arguments[1], days[0], MIRRORED[side])
        )
        return _span(value, date.min if side == "less" else day, date.max if side == "greater" else day)
    return {}


def narrowed(*all_bounds):
    result = {}
    for found in all_bounds:
        for column, spans in found.items():
            result[column] = in_both(spans, result.get(column, ALL_DAYS))
    return result


def in_both(spans, others):
    shared = [(max(one[0], other[0]), min(one[1], other[1])) for one in spans for other in others]
    return [(first, last) for first, last in shared if first <= last]


def day_column(expression):
    """The id of the column that has the same day as the expression, if there is one."""
    node = unwrap(expression)
    if kind(node) == "ColumnRef":
        return node.column.column_id
    if kind(node) == "Cast":
        return day_column(node.expr)
    name, arguments = _call(expression)
    if name in SAME_DAY and all(_literal(zone).string_value == "UTC" for zone in arguments[1:]):
        return day_column(arguments[0])
    return None


def _widened(alternatives):
    result = {}
    for column in set.intersection(*map(set, alternatives or [{}])):
        spans = result[column] = []
        for first, last in sorted(span for one in alternatives for span in one[column]):
            if spans and first - spans[-1][1] < FILLED_GAP:
                spans[-1] = (spans[-1][0], max(last, spans[-1][1]))
            else:
                spans.append((first, last))
    return result


def _is_false(expression):
    return _literal(expression).HasField("bool_value") and not _literal(expression).bool_value


def _span(expression, first, last):
    column = day_column(expression)
    return {} if column is None else {column: [(first, last)]}


def _call(expression):
    node = unwrap(expression)
    if kind(node) != "FunctionCall":
        return "", []
    return node.parent.function.name.partition(":")[2], list(node.parent.argument_list)


def _literal(expression):
    return expression.resolved_literal_node.value.value


def _constant_day(expression):
    value = _literal(expression)
    if value.HasField("date_value"):
        return EPOCH + timedelta(days=value.date_value)
    if value.HasField("timestamp_value"):
        return value.timestamp_value.ToDatetime().date()
    return None
