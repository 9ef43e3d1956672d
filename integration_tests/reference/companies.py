"""Companies and their members, by replaying the links one by one."""

import csv
import re
from collections import defaultdict
from fnmatch import fnmatchcase
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from reference.settings import DEFAULTS, alias_types
from reference.spellings import PLACEHOLDERS
from reference.values import END, alias_id, as_text, as_time, seen_between, trusted


def _seed(name):
    with (Path(__file__).parents[2] / "seeds" / f"identity__{name}.csv").open() as file:
        return list(csv.reader(file))[1:]


FREE = {domain for (domain,) in _seed("free_mailboxes")}
RULES = {tuple(row) for row in _seed("domain_rules")}


def domain_of(text):
    """The registered domain of a URL, host or email, if it can be a company's."""
    url = urlsplit(text if "//" in text else "//" + text)
    host = (url.hostname or "").removesuffix(".")
    labels = host.split(".")
    if len(labels) < 2 or not all(re.fullmatch(r"[\w-]+", it) for it in labels) or labels[-1].isdigit():
        return None
    size = 2
    if ("suffix", ".".join(labels[-2:])) in RULES or (
        len(labels[-1]) == 2 and ("suffix", labels[-2] + ".*") in RULES
    ):
        size = 4 if len(labels) > 2 and ("suffix", labels[-3] + ".*") in RULES else 3
    if len(labels) < size:
        return None
    domain = ".".join(labels[-size:])
    is_nobodys = (
        {host, domain, labels[-size] + ".*"} & FREE
        or any(fnmatchcase(host, text) for text in PLACEHOLDERS["relay"] | PLACEHOLDERS["domain"])
        or (host != domain and ("alumni", labels[0] + ".*") in RULES)
        or (url.path.strip("/") and ("site", domain) in RULES)
    )
    return None if is_nobodys else domain


def cleaned(type_name, value):
    text = (as_text(value) or "").strip()
    if type_name == "domain":
        return domain_of(text.lower())
    if re.fullmatch(r"\d+\.0+", text):
        text = text.partition(".")[0]
    return text if text.strip("0-") and text.lower() not in PLACEHOLDERS["value"] else None


class Id(NamedTuple):
    strength: int
    type: str
    value: str

    @property
    def hash(self):
        return alias_id(self.type, self.value)


class Row(NamedTuple):
    source: dict
    cells: dict
    ids: list
    time: object
    gives_links: bool


def _company(source):
    given = source.get("company", {})
    return {"company": given} if isinstance(given, str) else given


class Companies:
    """`aliases`, `memberships` and `events` are lists of dicts, named as the columns are."""

    def __init__(self, variables, tables, people):
        sources = variables["identity_sources"]
        named = dict.fromkeys(name for source in sources for name in _company(source) if name != "domain")
        self._types = [*named, "domain"]
        self._people, self._alias_types = people, alias_types(DEFAULTS | variables)
        self._limit = variables.get("identity_crowded_above", 5) or float("inf")
        self._rows = [self._read(source, cells) for source in sources for cells in tables[source["name"]]]
        times = defaultdict(list)
        for row in self._rows:
            for it in row.ids:
                times[it].append(row.time)
        self._seen = {it: seen_between(its) for it, its in times.items()}
        self._cluster = {it: frozenset([it]) for it in times}
        self._shared = self._join()

    def _read(self, source, cells):
        ids = []
        for name, column in _company(source).items():
            prefix = source["namespace"] + "." if "namespace" in source and name != "domain" else ""
            if value := cleaned(name, cells.get(column)):
                ids.append(Id(self._types.index(name), prefix + name, value))
        gives_links = "link_where" not in source or bool(cells[source["link_where"]])
        return Row(
            source, cells, sorted(ids), trusted(as_time(cells.get(source.get("timestamp")))), gives_links
        )

    def _join(self):
        """Fills the clusters, and gives the shared ids."""
        since = {}
        for row in self._rows:
            for pair in combinations(row.ids if row.gives_links else [], 2):
                since[pair] = min(since.get(pair, END), row.time or END)
        links = sorted(
            since, key=lambda it: (it[0].strength, it[1].strength, since[it], it[0].hash, it[1].hash)
        )

        crowded = {b for _, b in links if b.type != "domain" and self._is_crowded(b, links)}
        links = [(a, b) for a, b in links if a not in crowded]
        self._replay([(a, b) for a, b in links if b.type != "domain" and b not in crowded])
        self._replay([(a, b) for a, b in links if b.type == "domain" and not self._is_crowded(b, links)])
        return {b for a, b in links if self._cluster[a] != self._cluster[b]}

    def _is_crowded(self, weaker, links):
        by_type = defaultdict(set)
        for a, b in links:
            if b == weaker:
                by_type[a.type].add(self._cluster[a])
        clusters = set().union(*by_type.values())
        return any(len(its) > self._limit for its in by_type.values()) or any(
            _firsts(one) & _firsts(other) for one, other in combinations(clusters, 2)
        )

    def _replay(self, links):
        for a, b in links:
            if not _firsts(self._cluster[a]) & _firsts(self._cluster[b]):
                joined = self._cluster[a] | self._cluster[b]
                self._cluster.update(dict.fromkeys(joined, joined))

    def _company_id(self, of):
        def order(it):
            return it.strength, self._seen[it]["first_seen_at"] or END, it.hash

        return None if of in self._shared else min(self._cluster[of], key=order).hash

    def _of_row(self, row):
        return next((self._company_id(it) for it in row.ids if it not in self._shared), None)

    def _person(self, row, identifiers):
        spaced = {name: f"{row.source.get('namespace')}.{name}" for name in identifiers}
        identifiers = {
            spaced[it] if spaced[it] in self._alias_types else it: identifiers[it] for it in spaced
        }
        (answer,) = self._people.stitch([row.cells], identifiers, row.source.get("timestamp"))
        return answer["merged_id"] if answer["resolution"] in ("direct", "stitched") else None

    def _emails(self):
        """Each row with a work email that is one person's, with that person and its domain."""
        for row in self._rows:
            column = row.source.get("identifiers", {}).get("email")
            if (person := column and self._person(row, {"email": column})) and (
                domain := cleaned("domain", row.cells[column].rpartition("@")[2])
            ):
                yield row, person, Id(len(self._types) - 1, "domain", domain)

    @property
    def memberships(self):
        named, known, other = (defaultdict(list) for _ in range(3))
        for row in self._rows:
            person, company = self._person(row, row.source.get("identifiers", {})), self._of_row(row)
            if person and company and row.gives_links:
                named[person, company].append(row)
        for row, person, domain in self._emails():
            if domain not in self._cluster:
                other[person, domain.hash].append(row)
            elif company := self._company_id(domain):
                known[person, company].append(row)
        placed = {person for person, _ in named | known}
        return [
            {
                "merged_id": person,
                "company_id": company,
                "is_by_domain": (person, company) not in named,
                "sources": ", ".join(sorted({row.source["name"] for row in rows})),
                **seen_between(row.time for row in rows),
            }
            for (person, company), rows in (other | known | named).items()
            if (person, company) not in other or person not in placed
        ]

    @property
    def aliases(self):
        companies = {row["company_id"] for row in self.memberships}
        of_emails = {it: it.hash for _, _, it in self._emails() if it.hash in companies}
        return [
            {"alias_id": it.hash, "alias_type": it.type, "alias": it.value}
            | {"company_id": company, "is_shared": it in self._shared}
            for it, company in (of_emails | {it: self._company_id(it) for it in self._cluster}).items()
        ]

    @property
    def events(self):
        return [
            {"event_id": as_text(row.cells[row.source["event_id"]]), "company_id": self._of_row(row)}
            for row in self._rows
            if row.source.get("events")
        ]


def _firsts(cluster):
    return {it.type for it in cluster if it.strength == 0}
