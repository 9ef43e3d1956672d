"""From what a column holds to a node of the graph, a rejected value or nothing."""

import hashlib
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import NamedTuple

from reference import spellings
from reference.settings import AliasType

BEGINNING = datetime(1970, 1, 1)
END = datetime(2200, 1, 1)


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()


def alias_id(type_name, value):
    return md5(f"{type_name}:{value}")


def id_in_tenant(tenant, type_name, value):
    return md5(f"{len(tenant)}:{tenant}:{type_name}:{value}")


class Alias(NamedTuple):
    """A value in all its spellings. Sorts by strength, and then as its UTF-8 bytes do."""

    type: AliasType
    value: str
    is_erased: bool = False

    @property
    def is_account(self):
        return self.type.kind == "account"

    @property
    def is_device(self):
        return self.type.kind == "device"


class Reading(NamedTuple):
    alias: Alias
    # How this cell spelled it.
    written: str
    status: str | None

    @property
    def is_usable(self):
        return self.status in (None, "allowed")


def as_text(value):
    if isinstance(value, float | Decimal) and value == int(value):
        return str(int(value))
    return None if value is None else str(value)


def as_time(value):
    """In UTC without a zone, or None if unknown."""
    if isinstance(value, str):
        value = datetime.fromisoformat(value) if value else None
    if value is None:
        return None
    if type(value) is date:
        value = datetime(value.year, value.month, value.day)
    if value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    return value if BEGINNING < value < END else None


def trusted(time):
    return time if time and time <= datetime.now(UTC).replace(tzinfo=None) + timedelta(days=1) else None


def unknown_last(time):
    return time or datetime.max


def seen_between(times):
    known = [time for time in times if time]
    return {"first_seen_at": min(known, default=None), "last_seen_at": max(known, default=None)}


class Cleaner:
    def __init__(self, settings, overrides):
        self.settings, self.overrides = settings, overrides
        named = {
            action: {row["alias_id"] for row in overrides if row["action"] == action}
            for action in ("erase", "restore")
        }
        self.erased_ids = named["erase"] - named["restore"]
        self._read = {}

    def read(self, alias_type, value, region=None):
        """None for a missing value."""
        key = alias_type, as_text(value), region
        if key not in self._read:
            self._read[key] = spellings.read(alias_type._asdict(), *key[1:], self.settings, self.overrides)
        written, spelling, status = self._read[key]
        if written is None:
            return None
        node_id = alias_id(alias_type.name, spelling)
        if alias_id(alias_type.name, written) in self.erased_ids:
            self.erased_ids.add(node_id)
        if node_id in self.erased_ids:
            stand_in = "erased:" + md5("erased:" + node_id)
            return Reading(Alias(alias_type, stand_in, is_erased=True), stand_in, status)
        return Reading(Alias(alias_type, spelling), written, status)
