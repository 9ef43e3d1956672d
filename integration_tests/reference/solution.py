"""Reads the sources, resolves their events, and lays the answers out as the package's tables."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from reference.graph import Graph
from reference.people import People, Person
from reference.settings import DEFAULTS, alias_types
from reference.values import END, Cleaner, as_text, as_time, seen_between, trimmed


@dataclass
class Row:
    source: dict
    cells: dict
    time: datetime | None
    gives_links: bool
    # Those that are no placeholders, strongest first.
    aliases: list
    # (alias, reason) of the others.
    rejected: set


class Solution:
    """`aliases`, `mapping`, `events`, `rejected` and `links` are lists of dicts, named as the columns are."""

    def __init__(self, variables, tables, overrides):
        self._settings = DEFAULTS | variables
        self._types = alias_types(self._settings["identity_identifiers"])
        self._cleaner = Cleaner(self._settings, overrides)
        self._rows = [
            self._read(source, cells)
            for source in self._settings["identity_sources"]
            for cells in tables[source["name"]]
            if "where" not in source or cells.get(source["where"])
        ]
        linked, unlinked = self._pairs(overrides, "link"), self._pairs(overrides, "unlink")
        self._graph = Graph(self._rows, linked, unlinked, self._settings, self._cleaner.is_allowed)

        times = {alias: [] for pair in linked for alias in pair}
        for row in self._rows:
            for alias in row.aliases:
                times.setdefault(alias, []).append(row.time)
        self._seen = {alias: seen_between(times[alias]) for alias in times.keys() - self._graph.too_common}
        first_seen = {alias: seen["first_seen_at"] for alias, seen in self._seen.items()}
        self._people = People(self._rows, first_seen, self._graph, unlinked, self._settings)

    @property
    def aliases(self):
        return [
            {
                **_alias_columns(alias, self._people.person(alias)),
                "is_identified": self._people.person(alias).is_identified,
                "is_shared": alias in self._people.shared,
                "account_count": self._graph.account_count[alias],
                **seen,
            }
            for alias, seen in sorted(self._seen.items())
            if not alias.is_erased
        ]

    @property
    def mapping(self):
        return [
            {
                **_alias_columns(alias, window.person),
                "from_timestamp": window.opens,
                "to_timestamp": window.closes,
                "is_current": window.closes == END,
            }
            for alias in sorted(self._seen)
            if not alias.is_account and not alias.is_erased
            for window in self._people.windows(alias)
            if not window.person.is_erased
        ]

    @property
    def events(self):
        sources = self._settings["identity_sources"]
        carried = [
            column for source in sources if source.get("events") for column in source.get("columns", [])
        ]
        return [self._event(row, carried) for row in self._rows if row.source.get("events")]

    @property
    def rejected(self):
        rows_of = defaultdict(list, {(alias, "too_common"): [] for alias in self._graph.too_common})
        for row in self._rows:
            for rejection in self._rejections(row):
                rows_of[rejection].append(row)
        return [
            {"alias_type": alias.type.name, "alias": alias.value, "reason": reason, **_provenance(rows)}
            for (alias, reason), rows in rows_of.items()
            if not alias.is_erased
        ]

    @property
    def links(self):
        """In merging order, the stronger end first, without those of erased aliases. See `Link.outcome`."""
        return [
            {
                "alias_type": link.stronger.type.name,
                "alias": link.stronger.value,
                "other_alias_type": link.weaker.type.name,
                "other_alias": link.weaker.value,
                "is_override": link.is_override,
                "is_used": link.outcome == "used",
                "outcome": link.outcome,
                **_provenance(link.rows),
            }
            for link in self._graph.links
            if not any(end.is_erased for end in link.ends)
        ]

    def stitch(self, rows, identifiers, timestamp=None):
        """What the `stitch` macro gives for a table of these rows."""
        source = {"identifiers": identifiers, "timestamp": timestamp}
        return [cells | self._resolve(self._read(source, cells)) for cells in rows]

    def _read(self, source, cells):
        values = {
            self._cleaner.read(self._types[type_name], cells.get(column))
            for type_name, columns in source["identifiers"].items()
            for column in ([columns] if isinstance(columns, str) else columns)
        }
        return Row(
            source,
            cells,
            time=as_time(cells.get(source.get("timestamp"))),
            gives_links="link_where" not in source or bool(cells.get(source["link_where"])),
            aliases=sorted(alias for alias, reason in values if alias and not reason),
            rejected={(alias, reason) for alias, reason in values if reason},
        )

    def _pairs(self, overrides, action):
        def end(row, column):
            return self._cleaner.read(self._types[row[f"{column}_type"]], row[column])[0]

        rows = [row for row in overrides if row["action"] == action]
        return {tuple(sorted([end(row, "alias"), end(row, "other_alias")])) for row in rows}

    def _usable(self, row):
        return [alias for alias in row.aliases if alias not in self._graph.too_common]

    def _rejections(self, row):
        return row.rejected | {
            (alias, "too_common") for alias in row.aliases if alias in self._graph.too_common
        }

    def _event(self, row, carried):
        aliases = [alias for alias in self._usable(row) if not alias.is_erased]
        zone = ZoneInfo(self._settings["identity_timezone"])
        own_columns = row.source.get("columns", [])
        return {
            "source_name": row.source["name"],
            "event_id": as_text(row.cells.get(row.source.get("event_id"))),
            "event_timestamp": row.time,
            "event_date": row.time and row.time.replace(tzinfo=UTC).astimezone(zone).date(),
            "device_alias_id": next((alias.id for alias in aliases if alias.is_device), None),
            "session_id": trimmed(row.cells.get(row.source.get("session_id"))) or None,
            "has_direct_alias": any(not alias.is_device for alias in aliases),
            "has_rejected_value": bool(self._rejections(row)),
            **self._resolve(row),
            **{column: row.cells.get(column) if column in own_columns else None for column in carried},
        }

    def _resolve(self, row):
        aliases = self._usable(row)
        shared = {alias for alias in aliases if alias in self._people.shared and not alias.is_erased}
        person, resolution = self._decide(aliases, shared, row.time)
        if person is None or person.is_erased:
            person, resolution = None, "none"
        is_identified = resolution not in ("anonymous", "ambiguous", "none")
        return {
            "merged_id": person and person.canonical.id,
            "account_id": person.canonical.value if is_identified and person.canonical.is_account else None,
            "is_identified": is_identified,
            "is_shared_device": any(alias.is_device for alias in shared),
            "resolution": resolution,
        }

    def _decide(self, aliases, shared, time):
        def owner(alias):
            return Person(alias, is_erased=True) if alias.is_erased else self._people.person(alias)

        for alias in aliases:
            if not alias.is_device and alias not in shared:
                return owner(alias), "direct"
        policy = self._settings["identity_shared_policy"]
        for alias in aliases:
            if alias not in shared:
                if alias.is_erased or owner(alias).is_identified:
                    return owner(alias), "stitched"
                continue
            for window in self._people.windows(alias):
                if policy == "time_window" and time and window.opens < time <= window.closes:
                    return window.person, policy
                if policy == "last_person" and window.closes == END:
                    return window.person, policy
        if not aliases:
            return None, "none"
        if aliases[0] in shared:
            return Person(aliases[0]), "ambiguous"
        return owner(aliases[0]), "anonymous"


def _alias_columns(alias, person):
    return {
        "alias_id": alias.id,
        "alias_type": alias.type.name,
        "alias": alias.value,
        "merged_id": person.canonical.id,
        "canonical_alias": person.canonical.value,
    }


def _provenance(rows):
    return {
        "row_count": len(rows),
        "sources": ", ".join(sorted({row.source["name"] for row in rows})) or None,
        **seen_between(row.time for row in rows),
    }
