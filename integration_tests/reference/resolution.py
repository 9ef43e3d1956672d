"""Who a row belongs to."""

from reference.people import Person
from reference.values import END


def resolve(aliases, time, people, policy):
    """The identity columns of a row with these usable aliases."""
    shared = {alias for alias in aliases if alias in people.shared and not alias.is_erased}
    person, resolution = _decide(aliases, shared, time, people, policy)
    if person is None or person.is_erased:
        person, resolution = None, "none"
    if resolution == "ambiguous" and people.merged_id(people.person(aliases[0])) == people.id(aliases[0]):
        person = None
    is_identified = resolution not in ("anonymous", "ambiguous", "none")
    return {
        "merged_id": person and people.merged_id(person),
        "account_id": people.name(person.canonical)
        if is_identified and person.canonical.is_account
        else None,
        "is_identified": is_identified,
        "is_shared_device": any(alias.is_device for alias in shared),
        "resolution": resolution,
    }


def _decide(aliases, shared, time, people, policy):
    def owner(alias):
        return Person(alias, is_erased=True) if alias.is_erased else people.person(alias)

    for alias in aliases:
        if not alias.is_device and alias not in shared:
            return owner(alias), "direct"
    for alias in aliases:
        if alias not in shared:
            if alias.is_erased or owner(alias).is_identified:
                return owner(alias), "stitched"
            continue
        for window in people.windows(alias):
            if policy == "time_window" and time and window.opens < time <= window.closes:
                return window.person, policy
            if policy == "last_person" and window.closes == END:
                return window.person, policy
    if not aliases:
        return None, "none"
    if aliases[0] in shared:
        return Person(aliases[0]), "ambiguous"
    return owner(aliases[0]), "anonymous"
