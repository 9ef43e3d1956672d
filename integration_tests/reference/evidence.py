"""Which devices and phones bridge two identified people."""

import re
from collections import Counter, defaultdict
from itertools import permutations, product

from reference.spellings import mailbox


def are_alike(one, other):
    """Equal, or one typo apart in letters 3 to 20, but not in the last or in a digit."""
    if one == other:
        return True
    if min(len(one), len(other)) < 6 or (one[:2], one[-1]) != (other[:2], other[-1]):
        return False
    if re.sub("[^0-9]", "", one) != re.sub("[^0-9]", "", other) or one[:20] == other[:20]:
        return False

    def less_one(text):
        return [text[:place] + text[place + 1 :] for place in range(len(text))]

    swapped = [one[:n] + one[n + 1] + one[n] + one[n + 2 :] for n in range(len(one) - 1)]
    is_changed = len(one) == len(other) and sum(a != b for a, b in zip(one, other, strict=True)) == 1
    return is_changed or other in less_one(one) or one in less_one(other) or other in swapped


def letters(name):
    return re.sub("[^a-z]", "", name)


def spell_one_name(one, other):
    short, long = sorted((letters(one), letters(other)), key=len)
    first_name = long.removesuffix(short[1:])
    is_initial = first_name != long and len(first_name) >= 4 and first_name[0] == short[0]
    return len(short) >= 5 and (short == long or is_initial)


def differ_in_digits(one, other):
    return len({re.sub("[^0-9]", "", name) for name in (one, other)} - {""}) > 1


class Core:
    """A person as known without devices and phones. `aliases` are the ones that name them."""

    def __init__(self, aliases, crowded, seen):
        own = [alias for alias in aliases if alias not in crowded]
        emails = [alias for alias in aliases if alias.type.normalize == "email"]
        self.has_account = any(alias.is_account for alias in aliases)
        self.has_email = bool(emails)
        self.mailboxes = {mailbox(it.value) for it in emails if it in own and not it.is_erased} - {None}
        self.email_types = {it.type for it in emails if it in own and not it.is_erased}
        self.times = [time for alias in own for time in seen[alias].values() if time]

    @property
    def starts(self):
        return {letters(name)[:4] for name in self.mailboxes if len(letters(name)) >= 4}

    def is_unrelated_to(self, other):
        if (
            self.email_types
            and other.email_types
            and any(it.is_hashed for it in self.email_types | other.email_types)
        ):
            return True
        is_named = any(spell_one_name(*pair) for pair in product(self.mailboxes, other.mailboxes))
        return self.starts and other.starts and not self.starts & other.starts and not is_named

    def hands_over_to(self, other):
        is_in_order = not (self.times and other.times) or max(self.times) < min(other.times)
        return is_in_order and not self.has_account


def bridging_links(holders):
    """`holders` maps each connector to {core: its first link}, in order. Gives {link: evidence}."""
    pairs = defaultdict(lambda: defaultdict(set))
    hand_overs = []
    for connector, cores in holders.items():
        for one, other in permutations(cores, 2):
            for a, b in product(one.mailboxes, other.mailboxes):
                if are_alike(a, b):
                    pairs[connector][frozenset((one, other))].add("like_mailboxes")
                if connector.is_device and spell_one_name(a, b) and not differ_in_digits(a, b):
                    pairs[connector][frozenset((one, other))].add("one_name")
            if len(cores) == 2 and connector.is_device and one.hands_over_to(other):
                hand_overs.append((connector, one, other))
            if len(cores) == 2 and not connector.is_device and not (one.has_email and other.has_email):
                pairs[connector][frozenset((one, other))].add("only_two")

    givers, takers = defaultdict(set), defaultdict(set)
    for _, one, other in hand_overs:
        givers[other].add(one)
        takers[one].add(other)
    devices = Counter(core for connector, cores in holders.items() if connector.is_device for core in cores)
    for connector, one, other in hand_overs:
        is_doubtful = one.is_unrelated_to(other) and (other.has_account or devices[one] + devices[other] > 2)
        if len(givers[other]) == len(takers[one]) == 1 and not is_doubtful:
            pairs[connector][frozenset((one, other))].add("hand_over")

    found = defaultdict(set)
    for connector, evidence_of in pairs.items():
        anchor = next(core for core in holders[connector] if any(core in pair for pair in evidence_of))
        for pair, evidence in evidence_of.items():
            for core in pair if anchor in pair else ():
                found[holders[connector][core]] |= evidence
    return {
        link: "like_mailboxes" if "like_mailboxes" in kinds else max(kinds) for link, kinds in found.items()
    }
