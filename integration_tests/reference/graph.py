"""From rows to groups of aliases, one link at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import combinations

from reference.settings import exceeds
from reference.values import Alias, seen_between, unknown_last


@dataclass(eq=False)
class Link:
    stronger: Alias
    weaker: Alias
    rows: list = field(default_factory=list)
    is_override: bool = False
    # used, redundant (its ends were one person already), different_accounts, crowded, too_common or unlinked
    outcome: str | None = None

    @property
    def ends(self):
        return self.stronger, self.weaker

    @property
    def first_seen(self):
        return seen_between(row.time for row in self.rows)["first_seen_at"]

    @property
    def is_declared_merge(self):
        return self.weaker.is_account

    def place(self):
        return (
            0 if self.is_declared_merge else 1 if self.is_override else 2,
            self.stronger.type.rank,
            self.weaker.type.rank,
            unknown_last(self.first_seen),
            self.ends,
        )


class Groups:
    """Union-find. A group's root is its strongest alias, so it is an account if the group has one."""

    def __init__(self):
        self._parent = {}

    def root(self, alias):
        while alias in self._parent:
            parent = self._parent[alias]
            self._parent[alias] = self._parent.get(parent, parent)
            alias = parent
        return alias

    def take(self, link):
        stronger, weaker = sorted(map(self.root, link.ends))
        if stronger == weaker:
            return "redundant"
        if weaker.is_account and not link.is_declared_merge:
            return "different_accounts"
        self._parent[weaker] = stronger
        return "used"


class Graph:
    def __init__(self, rows, linked, unlinked, settings, is_allowed):
        self.links = sorted(_links(rows, linked), key=Link.place)
        for link in self.links:
            if link.ends in unlinked:
                link.outcome = "unlinked"

        self.too_common = {alias for alias in _over_limit(self._open(), settings) if not is_allowed(alias)}
        for link in self._open():
            if self.too_common.intersection(link.ends):
                link.outcome = "too_common"

        self.groups = Groups()
        links_of = defaultdict(list)
        for link in self._open():
            for end in link.ends:
                links_of[end].append(link)
            if link.is_declared_merge:
                link.outcome = self.groups.take(link)

        self.account_count = Counter()
        self.crowded = set()
        for alias, links in links_of.items():
            # Only accounts are merged so far, so every other neighbour is its own root.
            neighbours = {self.groups.root(end) for link in links for end in link.ends if end != alias}
            self.account_count[alias] = sum(other.is_account for other in neighbours)
            stronger = Counter(other.type for other in neighbours if other.type.rank < alias.type.rank)
            has_many = any(exceeds(count, settings["identity_crowded_above"]) for count in stronger.values())
            if not alias.is_account and (self.account_count[alias] > 1 or has_many):
                self.crowded.add(alias)

        for link in self._open():
            is_first = all(links_of[end][0] is link for end in link.ends if end in self.crowded)
            link.outcome = self.groups.take(link) if is_first or link.is_override else "crowded"

    def _open(self):
        return [link for link in self.links if link.outcome is None]


def _links(rows, linked):
    links = {}
    for row in rows:
        if row.gives_links:
            for ends in combinations(row.aliases, 2):
                links.setdefault(ends, Link(*ends)).rows.append(row)
    for ends in linked:
        links.setdefault(ends, Link(*ends)).is_override = True
    return links.values()


def _over_limit(links, settings):
    gained = Counter()
    for link in links:
        month = link.first_seen and (link.first_seen.year, link.first_seen.month)
        gained[link.stronger, link.weaker.type, month] += 1
        gained[link.weaker, link.stronger.type, month] += 1
    for (alias, other_type, _), count in gained.items():
        if other_type.kind == "device":
            if exceeds(count, settings["identity_max_devices_per_alias"]):
                yield alias
        elif not alias.is_device and exceeds(count, settings["identity_max_links_per_alias"]):
            yield alias
