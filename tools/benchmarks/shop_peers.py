"""The usual ways to group the dirty shop's records, on the identifiers that the package is given.

Both have emails in lower case and phones as digits, and are spared all of the generator's junk values.
"""

import re

from networkx.utils import UnionFind

from dbt_identity.shop import RECORD_TABLES, score, words

DEVICES = ("anonymous_id", "device_id")
LOGINS = ("user_id", "brand_b_user_id", "app_user_id")
JUNK = {*words.JUNK_EMAILS, *words.JUNK_PHONES, *words.JUNK_USER_IDS, words.TRACKER_BUG_USER_ID, None}


def _alias(source, alias_type, value):
    if alias_type == "phone":
        return alias_type, re.sub("[^0-9]", "", value)
    if alias_type == "email" or alias_type in DEVICES:
        return alias_type, value.strip().lower()
    return alias_type, value, source.get("namespace")


def read_rows(project):
    """Each row's aliases, oldest row first, with the true person if the row is a customer record."""
    rows = []
    for source in project.vars["identity_sources"]:
        columns = ", ".join(f"cast({sql} as text)" for sql in source["identifiers"].values())
        select = f"select {source['timestamp']}, true_person, {columns} from {project.source(source['name'])}"
        for time, person, *values in project.warehouse.execute(select)[1]:
            named = zip(source["identifiers"], values, strict=True)
            aliases = [_alias(source, name, value) for name, value in named if value not in JUNK]
            rows.append((time, aliases, person if source["name"] in RECORD_TABLES else None))
    return [row[1:] for row in sorted(rows, key=lambda row: row[0])]


def _score(rows, groups):
    return score((person, groups[aliases[0]]) for aliases, person in rows if person is not None)


def connected_components(rows):
    groups = UnionFind()
    for aliases, _ in rows:
        groups.union(*aliases)
    return _score(rows, groups)


def last_user_wins(rows):
    """All but devices join freely. A device's signed-out rows go to the last login that was seen on it."""
    groups, last_login, signed_out = UnionFind(), {}, []
    for aliases, _ in rows:
        devices = [alias for alias in aliases if alias[0] in DEVICES]
        others = [alias for alias in aliases if alias[0] not in DEVICES]
        logins = [alias for alias in others if alias[0] in LOGINS]
        groups.union(*others)
        for device in devices:
            if logins:
                last_login[device] = logins[0]
            elif others:
                signed_out.append((device, others[0]))
    has_login = {groups[alias] for alias in list(groups) if alias[0] in LOGINS}
    # A guest who was seen on several devices goes by the latest.
    owners = {groups[alias]: last_login[device] for device, alias in signed_out if device in last_login}
    for guest, login in owners.items():
        if guest not in has_login:
            groups.union(guest, login)
    return _score(rows, groups)
