"""From what a column holds to an alias, a rejected value or nothing."""

import hashlib
import re
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import NamedTuple

from reference.settings import AliasType

BEGINNING = datetime(1970, 1, 1)
END = datetime(2200, 1, 1)
SPACES = " \t\r\n\N{NO-BREAK SPACE}"
QUOTES = "'\"\u2018\u2019\u201c\u201d"
PLACEHOLDERS = {
    *("-1", "null", "none", "nil", "<nil>", "undefined", "nan", "n/a", "na", "unknown", "anonymous", "anon"),
    *("guest", "true", "false", "(not set)", "[object object]", "[]", "{}"),
}
PLACEHOLDER_MAILBOX = re.compile("(null|none|undefined|unknown|noemail|noreply|no-reply)@")


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()


def alias_id(type_name, value):
    return md5(f"{type_name}:{value}")


class Alias(NamedTuple):
    """Sorts by strength and then by value: code points sort as their UTF-8 bytes do."""

    type: AliasType
    value: str
    is_erased: bool = False

    @property
    def id(self):
        return alias_id(self.type.name, self.value)

    @property
    def is_account(self):
        return self.type.kind == "account"

    @property
    def is_device(self):
        return self.type.kind == "device"


def as_text(value):
    if isinstance(value, float | Decimal) and value == int(value):
        return str(int(value))
    return None if value is None else str(value)


def trimmed(value):
    return (as_text(value) or "").strip(SPACES)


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


def unknown_last(time):
    return time or datetime.max


def seen_between(times):
    known = [time for time in times if time]
    return {"first_seen_at": min(known, default=None), "last_seen_at": max(known, default=None)}


def _normalized(alias_type, text):
    if alias_type.normalize == "phone":
        return re.sub("[^0-9]", "", text)
    return text if alias_type.normalize == "exact" else text.lower()


def _is_well_formed(alias_type, normalized):
    if alias_type.normalize == "email":
        return "@" in normalized[1:-1]
    return alias_type.normalize != "phone" or len(normalized) >= 7


def _comparable(text):
    return text.lower().strip(QUOTES)


def _spellings(alias_type, text):
    return {_comparable(text), _comparable(_normalized(alias_type, text))} - {""}


def _is_placeholder(alias_type, spelling):
    is_mailbox = alias_type.normalize == "email" and PLACEHOLDER_MAILBOX.match(spelling)
    return spelling in PLACEHOLDERS or not spelling.strip("0-") or is_mailbox


class Cleaner:
    def __init__(self, settings, overrides):
        def entries(var, action):
            listed = [
                (None, entry) if isinstance(entry, str) else (entry.get("type"), entry["value"])
                for entry in settings[var]
            ]
            rows = [row for row in overrides if row["action"] == action]
            return listed + [(row.get("alias_type"), row["alias"]) for row in rows]

        self.blocked = entries("identity_blocked_values", "block")
        self.allowed = entries("identity_allowed_values", "allow")
        self.erased_ids = {row["alias_id"] for row in overrides if row["action"] == "erase"}

    def read(self, alias_type, value):
        """The alias and why it is rejected, if it is. A missing value has no alias."""
        text = trimmed(value)
        if not _comparable(text):
            return None, None
        normalized = _normalized(alias_type, text)
        is_well_formed = _is_well_formed(alias_type, normalized)
        spellings = _spellings(alias_type, text)
        reason = None if is_well_formed else "malformed"
        if not self._is_listed(self.allowed, alias_type, spellings):
            if any(_is_placeholder(alias_type, spelling) for spelling in spellings):
                reason = "placeholder"
            elif self._is_listed(self.blocked, alias_type, spellings):
                reason = "blocked"
        alias = Alias(alias_type, normalized if is_well_formed else text)
        if alias.id in self.erased_ids:
            alias = Alias(alias_type, "erased:" + md5("erased:" + alias.id), is_erased=True)
        return alias, reason

    def is_allowed(self, alias):
        return self._is_listed(self.allowed, alias.type, {_comparable(alias.value)})

    @staticmethod
    def _is_listed(entries, alias_type, spellings):
        return any(
            type_name in (None, alias_type.name) and spellings & _spellings(alias_type, trimmed(value))
            for type_name, value in entries
        )
