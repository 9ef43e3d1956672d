"""Which of a person's links are shown, and the words for what became of each and what it rests on."""

from dataclasses import dataclass

from dbt_identity.report.reading import Row

_MOST_USED, _MOST_REFUSED = 30, 8
_OUTCOMES = {
    "used": "It joined them",
    "redundant": "They were one person already",
    "different_accounts": "It would join two accounts",
    "crowded": "One end is crowded: several people have it, and it joins only the first",
    "no_evidence": "Nothing shows that the people on it are one",
    "too_common": "One end is too common",
    "echo": "One end only repeats a cookie or an email",
    "shared_alias": "Others may use one end, so the name may be somebody else's",
    "unlinked": "An override unlinks them",
}
_EVIDENCE = {
    "like_mailboxes": "the mailboxes are alike",
    "one_name": "the mailboxes spell one name",
    "first_names": "the first names agree",
    "hand_over": "one address took over from the other",
    "only_two": "it has just these two people, and at most one has an email",
}


@dataclass(frozen=True)
class Links:
    """Those shown of one kind, and how many there are in all."""

    rows: list[Row]
    total: int


def kind(link: Row) -> str:
    return {"used": "Used", "redundant": "Agrees"}.get(link["outcome"], "Refused")


def shown_links(explanation: Row) -> dict[str, Links]:
    """As many of each kind as a reader can take in. `place` counts within an outcome, nearest first."""
    links = explanation["links"]["rows"]
    used = [link for link in links if kind(link) == "Used" and link["place"] <= _MOST_USED]
    drawn = {link[end] for link in used for end in ("alias_id", "other_alias_id")}
    shown = {
        "Used": used,
        "Agrees": [
            link
            for link in links
            if kind(link) == "Agrees" and {link["alias_id"], link["other_alias_id"]} <= drawn
        ],
        "Refused": [link for link in links if kind(link) == "Refused" and link["place"] <= _MOST_REFUSED],
    }
    firsts = [link for link in links if link["place"] == 1]
    return {
        name: Links(rows, sum(link["group_total"] for link in firsts if kind(link) == name))
        for name, rows in shown.items()
    }


def why(link: Row) -> str:
    outcome: str = _OUTCOMES.get(link["outcome"]) or link["outcome"]
    evidence = _EVIDENCE.get(link["evidence"], link["evidence"])
    return f"{outcome}: {evidence}" if evidence else outcome


def sightings(link: Row) -> list[str]:
    """The rows that give a link, as `identity_explain` lists them."""
    parts = ["An override links them"] if link["is_override"] else []
    if rows := link["row_count"]:
        days = dict.fromkeys(time[:10] for time in (link["first_seen_at"], link["last_seen_at"]) if time)
        parts.append(f"{rows:,} {'row' if rows == 1 else 'rows'} of {link['sources']}")
        parts.append(" to ".join(days) or "time unknown")
    if link.get("score") is not None:
        parts.append(f"A match in {link['sources']}, with a score of {link['score']}")
    return parts
