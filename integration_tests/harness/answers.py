"""Reads a build's outputs in a test's terms: aliases by value, people by canonical alias."""

from harness.compare import ALIASES, EVENTS, MAPPING


class Answers:
    """Holds the rows as they are now, so it outlives later runs."""

    def __init__(self, project):
        self.project = project
        self.aliases = project.rows(ALIASES)
        self.mapping = project.rows(MAPPING)
        self.events = project.rows(EVENTS)

    def alias(self, value):
        (row,) = (row for row in self.aliases if row["alias"] == value)
        return row

    def has_alias(self, value):
        return any(row["alias"] == value for row in self.aliases)

    def count_people(self, values):
        return len({self.alias(value)["merged_id"] for value in values})

    def aliases_of(self, value):
        """Every alias of the person who has this one."""
        merged_id = self.alias(value)["merged_id"]
        return {row["alias"] for row in self.aliases if row["merged_id"] == merged_id}

    def event(self, event_id):
        (row,) = (row for row in self.events if row["event_id"] == event_id)
        return row

    def owner(self, event_id):
        """The alias that the event's `merged_id` stands for, and its `resolution`."""
        event = self.event(event_id)
        values = {None: None} | {row["alias_id"]: row["alias"] for row in self.aliases}
        return values[event["merged_id"]], event["resolution"]

    def windows(self, value):
        rows = (row for row in self.mapping if row["alias"] == value)
        return sorted((row["from_timestamp"], row["to_timestamp"], row["canonical_alias"]) for row in rows)
