"""Finds its way in the protocol buffers in which ZetaSQL gives a resolved statement."""

from google.protobuf.message import Message


def unwrap(node):
    """A node of an abstract class, such as a scan, comes wrapped around one of a concrete class."""
    while node.DESCRIPTOR.name.startswith("AnyResolved") and node.WhichOneof("node"):
        node = getattr(node, node.WhichOneof("node"))
    return node


def inherited(node, field):
    """A field of the node's class, or of a class above it."""
    while field not in node.DESCRIPTOR.fields_by_name:
        node = node.parent
    return getattr(node, field)


def children(node):
    for _, value in node.ListFields():
        for child in [value] if isinstance(value, Message | str | bytes | int | float) else value:
            if isinstance(child, Message) and "Resolved" in child.DESCRIPTOR.name:
                yield unwrap(child)


def kind(node):
    return node.DESCRIPTOR.name.removeprefix("Resolved").removesuffix("Proto")


def ids(columns):
    return [column.column_id for column in columns]


def outputs(scan):
    return ids(inherited(unwrap(scan), "column_list"))
