"""What ends up in a form when a person, or a member of staff, fills it in."""

import unicodedata
from datetime import date
from typing import Any

from dbt_identity.shop import words
from dbt_identity.shop.dice import Dice
from dbt_identity.shop.population import Address, Person
from dbt_identity.shop.settings import Shop

Row = dict[str, Any]

_KEY_ROWS = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")
_CALLING_CODES = {"US": "1", "GB": "44"}
_NATIONAL = {
    "US": ("{}{}{}", "({}) {}-{}", "{}-{}-{}", "{}.{}.{}", "1-{}-{}-{}"),
    "GB": ("0{}{}{}", "0{} {} {}", "0{}{} {}", "(0{}) {} {}"),
}
_INTERNATIONAL = {
    "US": ("+1{}{}{}", "+1{}{}{}", "+1 {} {} {}", "+1 ({}) {}-{}"),
    "GB": ("+44{}{}{}", "+44{}{}{}", "+44 {} {} {}", "0044 {}{}{}", "+44 (0){} {} {}"),
}


class Forms:
    """Each method gives some columns of a record. Those that start with `true_` say what was meant."""

    def __init__(self, shop: Shop, rng: Dice) -> None:
        self.shop, self.rng = shop, rng

    def _slip(self, text: str, care: float = 1) -> str:
        """Now and then a key is missed, doubled, swapped with the next, or its neighbour is hit."""
        if len(text) < 3 or not self.rng.chance(self.shop.typos / care):
            return text
        at = self.rng.randrange(1, len(text) - 1)
        key, following = text[at], text[at + 1]
        near = next((row[row.index(key) - 1 if key != row[0] else 1] for row in _KEY_ROWS if key in row), key)
        slips = (following, key + key + following, following + key, near + following)
        return text[:at] + self.rng.choice(slips) + text[at + 2 :]

    def _in_any_case(self, text: str) -> str:
        return self.rng.choices((text, text.lower(), text.upper()), (88, 8, 4))[0]

    def choose_email(self, person: Person, day: float, work_share: float = 0.2) -> str | None:
        if person.work_email and self.rng.chance(work_share):
            return person.work_email
        if person.second_email and self.rng.chance(0.3):
            return person.second_email
        return person.email.at(day) if person.email else None

    def email(self, meant: str | None, care: float = 1) -> Row:
        """`care` divides the rate of typos. An address that must be confirmed has infinite care."""
        if meant is None:
            return {}
        mailbox, domain = self._slip(meant, care).partition("@")[::2]
        is_right = f"{mailbox}@{domain}" == meant
        if domain == "gmail.com" and self.rng.chance(self.shop.gmail_spellings):
            dotted = mailbox.replace(".", "") if "." in mailbox else f"{mailbox[0]}.{mailbox[1:]}"
            mailbox = self.rng.choice((dotted, dotted, f"{mailbox}+shop", f"{mailbox}+offers"))
        typed = f"{mailbox}@{domain}" if domain else mailbox
        typed = self.rng.choices((typed, typed.capitalize(), typed.upper(), typed + " "), (90, 7, 1, 2))[0]
        return {"email": typed, "true_email": meant if is_right else None}

    def choose_phone(self, person: Person, day: float, work_share: float = 0.02) -> str:
        if person.company and self.rng.chance(work_share):
            return person.company.switchboard
        return person.home_phone if person.home_phone and self.rng.chance(0.7) else person.phone.at(day)

    def phone(self, meant: str, is_verified: bool = False) -> Row:
        country = self.shop.country
        true_phone = f"+{_CALLING_CODES[country]}{meant}"
        if is_verified:
            return {"phone": true_phone, "true_phone": true_phone}
        digits = self._slip(meant)
        forms = _INTERNATIONAL if self.rng.chance(self.shop.international_phones) else _NATIONAL
        typed = self.rng.choice(forms[country]).format(digits[:3], digits[3:6], digits[6:])
        return {"phone": typed, "true_phone": true_phone if digits == meant else None}

    def junk(self, column: str, values: tuple[str, ...]) -> Row:
        """What gets a member of staff past a required field."""
        return {column: self.rng.common(values)} if self.rng.chance(self.shop.junk) else {}

    def name(self, person: Person, day: float) -> Row:
        first = self.rng.choice(person.first_names) if self.rng.chance(0.4) else person.first_names[0]
        first = first[0] if self.rng.chance(0.02) else first
        names = [self._slip(first), self._slip(person.last_name.at(day))]
        if self.rng.chance(0.4):
            decomposed = (unicodedata.normalize("NFKD", name) for name in names)
            names = ["".join(c for c in name if not unicodedata.combining(c)) for name in decomposed]
        if self.rng.chance(0.01):
            names.reverse()
        first, last = self._in_any_case("|".join(names)).split("|")
        return {"first_name": first, "last_name": last}

    def birth_date(self, person: Person, share: float) -> Row:
        """Some swap the day and month, and some leave the form's first of January."""
        born = person.birth_date
        if not self.rng.chance(share):
            return {}
        if born.day <= 12 and self.rng.chance(2 * self.shop.typos):
            born = date(born.year, born.day, born.month)
        elif self.rng.chance(self.shop.typos):
            born = date(self.rng.choice((1900, 1970, born.year)), 1, 1)
        return {"birth_date": born}

    def address(self, address: Address) -> Row:
        kind = words.STREET_KINDS[address.street_kind] if self.rng.chance(0.5) else address.street_kind
        street = f"{address.number} {self._slip(address.street)} {kind}"
        postcode = self._slip(address.postcode, care=2)
        is_british = self.shop.country == "GB"
        if address.flat and self.rng.chance(0.93):
            forms = (
                ("Flat {1}, {0}", "Flat {1} {0}", "{1}/{0}")
                if is_british
                else ("{} Apt {}", "{}, Unit {}", "{} #{}")
            )
            street = self.rng.choice(forms).format(street, address.flat)
        if self.rng.chance(0.1):
            postcode = (
                postcode.replace(" ", "") if is_british else f"{postcode}-{address.number % 9000 + 1000}"
            )
        return {
            "street": self._in_any_case(street),
            "postcode": postcode,
            "city": self._in_any_case(self._slip(address.city)),
        }
