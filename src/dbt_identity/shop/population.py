"""The real people: who lives with whom, and what they own. Times are days since the shop's first midnight."""

import unicodedata
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from math import inf
from random import Random
from string import ascii_uppercase
from typing import Generic, TypeVar

from dbt_identity.shop import words
from dbt_identity.shop.dice import Dice
from dbt_identity.shop.settings import Shop

T = TypeVar("T")


@dataclass(frozen=True)
class Changing(Generic[T]):
    """A fact that changes at most once."""

    before: T
    after: T
    on: float = inf

    def at(self, day: float) -> T:
        return self.before if day < self.on else self.after


@dataclass(frozen=True)
class Address:
    number: int
    street: str
    street_kind: str
    postcode: str
    city: str
    dialling_code: str
    flat: int | None = None


@dataclass(frozen=True)
class Company:
    number: int
    domain: str
    office: Address
    switchboard: str


@dataclass(eq=False)
class Person:
    number: int
    household: int
    # The full form, and then any short ones.
    first_names: list[str]
    last_name: Changing[str]
    birth_date: date
    address: Changing[Address]
    # National digits, with no prefix.
    phone: Changing[str]
    # The one used most comes first.
    devices: list[str]
    likes_accounts: bool
    opts_in: bool
    email: Changing[str] | None = None
    second_email: str | None = None
    work_email: str | None = None
    company: Company | None = None
    home_phone: str | None = None
    # Who gets their gifts and forwarded emails.
    circle: list["Person"] = field(default_factory=list)


def _letters(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if c.isascii() and c.isalpha())


class Population:
    def __init__(self, shop: Shop, rng: Dice) -> None:
        self.shop, self.rng = shop, rng
        self._taken: set[str] = set()
        self._blocks = [self._house() for _ in range(1 + shop.people // 60)]
        self._companies = [self._company(number) for number in range(1, 2 + shop.people // 10)]
        self.people: list[Person] = []
        while len(self.people) < shop.people:
            self._add_household()
        del self.people[shop.people :]
        self._make_friends()

    def _changing(self, before: T, after: T, share: float) -> Changing[T]:
        return Changing(before, after, self.rng.uniform(0, self.shop.days) if self.rng.chance(share) else inf)

    def _is_free(self, value: str) -> bool:
        """Takes the value if nobody has it."""
        is_free = value not in self._taken
        self._taken.add(value)
        return is_free

    def _house(self) -> Address:
        rng = self.rng
        city, start, code = rng.common(words.CITIES[self.shop.country])
        street, kind = rng.common(words.STREETS), rng.choice(list(words.STREET_KINDS))
        # A street keeps its postcode.
        place = Random(city + street + kind)
        postcode = f"{start}{place.randint(1, 40):02}"
        if self.shop.country == "GB":
            unit = "".join(place.choices(ascii_uppercase, k=2))
            postcode = f"{start}{place.randint(1, 28)} {place.randint(1, 9)}{unit}"
        return Address(1 + int(rng.lognormvariate(4, 1.3)), street, kind, postcode, city, code)

    def _home(self) -> Address:
        in_flat = self.rng.chance(self.shop.in_flats)
        while True:
            flat = 1 + int(self.rng.expovariate(1 / 40))
            home = replace(self.rng.choice(self._blocks), flat=flat) if in_flat else self._house()
            if self._is_free(repr(home)):
                return home

    def _phone(self, near: Address, is_mobile: bool = True) -> str:
        while True:
            is_british_mobile = is_mobile and self.shop.country == "GB"
            code = str(self.rng.randint(740, 799)) if is_british_mobile else near.dialling_code
            phone = f"{code}{self.rng.randint(2_000_000, 9_999_999)}"
            if self._is_free(phone):
                return phone

    def _company(self, number: int) -> Company:
        office = self._house()
        trade = self.rng.choice(("", "group", "labs", "law", "health", "-partners"))
        domain = f"{_letters(self.rng.choice(words.SURNAMES))}{trade}.test"
        if not self._is_free(domain):
            return self._company(number)
        return Company(number, domain, office, self._phone(office, is_mobile=False))

    def _mailbox(self, person: Person, day: float) -> str:
        rng = self.rng
        first, last = _letters(rng.choice(person.first_names)), _letters(person.last_name.at(day))
        handle = rng.choice(words.HANDLES)
        names = [f"{first}.{last}", first + last, first[0] + last, f"{first[0]}.{last}", first + last[0]]
        names += [f"{first}_{last}", last + first[0], handle + first, handle + rng.choice(words.HANDLES)]
        year = person.birth_date.year
        ending = rng.choices(("", year % 100, year, rng.randint(1, 999)), (50, 20, 8, 22))[0]
        return f"{rng.choices(names, (24, 20, 16, 5, 6, 5, 4, 8, 12))[0]}{ending}"

    def _email(self, person: Person, day: float, like: str | None = None) -> str:
        """People often ask a new provider for the name that they had at the last."""
        providers = words.PROVIDERS[self.shop.country]
        while True:
            mailbox = like.split("@")[0] if like and self.rng.chance(0.3) else self._mailbox(person, day)
            domain = self.rng.choices(list(providers), list(providers.values()))[0]
            if self._is_free(f"{mailbox.replace('.', '') if domain == 'gmail.com' else mailbox}@{domain}"):
                return f"{mailbox}@{domain}"

    def _employ(self, person: Person) -> None:
        company = self.rng.common(self._companies)
        first, last = _letters(person.first_names[0]), _letters(person.last_name.before)
        mailbox = (f"{first}.{last}", first[0] + last, f"{first}.{last}", first)[company.number % 4]
        if self.rng.chance(0.04):
            mailbox = self.rng.choice(words.ROLE_MAILBOXES)
        if not self._is_free(f"{mailbox}@{company.domain}"):
            mailbox = f"{first}.{last}{person.number}"
        person.company, person.work_email = company, f"{mailbox}@{company.domain}"
        person.devices.append(f"work-{person.number}")

    def _add_person(
        self, household: int, address: Changing[Address], first_names: list[str], last_name: str, born: date
    ) -> Person:
        shop, number = self.shop, len(self.people) + 1
        person = Person(
            number,
            household,
            first_names,
            self._changing(last_name, self.rng.common(words.SURNAMES), shop.change_surname),
            born,
            address,
            self._changing(self._phone(address.before), self._phone(address.before), shop.change_phone),
            self.rng.sample([f"phone-{number}", f"laptop-{number}"], 2),
            likes_accounts=self.rng.chance(shop.like_accounts),
            opts_in=self.rng.chance(shop.opt_in),
        )
        if not self.rng.chance(shop.have_no_email):
            email = self._email(person, 0)
            person.email = self._changing(email, self._email(person, shop.days, email), shop.change_email)
            if self.rng.chance(shop.have_second_email):
                person.second_email = self._email(person, 0, email)
            if self.rng.chance(shop.have_work_email):
                self._employ(person)
        self.people.append(person)
        return person

    def _add_household(self) -> None:
        shop, rng, household = self.shop, self.rng, len(self.people) + 1
        address = self._changing(self._home(), self._home(), shop.move_house)
        surname, age = rng.common(words.SURNAMES), rng.triangular(18, 85, 35)
        sexes = rng.sample([words.MEN, words.WOMEN], 2)

        def add(first_names: list[str], years: float, keeps_surname: float) -> Person:
            last_name = surname if rng.chance(keeps_surname) else rng.common(words.SURNAMES)
            born = shop.last_date - timedelta(days=int(365.25 * max(years, 18 + years % 1)))
            return self._add_person(household, address, first_names, last_name, born)

        shares = (shop.couples, shop.families, shop.flatmates)
        kind = rng.choices(("couple", "family", "flatmates", "one"), (*shares, 1 - sum(shares)))[0]
        age = rng.uniform(45, 75) if kind == "family" else age
        members = [add(rng.common(sexes[0]), age, 1)]
        if kind == "couple":
            members.append(add(rng.common(sexes[rng.chance(0.95)]), rng.gauss(age, 4), 0.65))
        elif kind == "flatmates":
            members += [
                add(rng.common(rng.choice(sexes)), rng.gauss(age, 3), 0) for _ in range(rng.randint(1, 3))
            ]
        elif kind == "family":
            # A grown child, who may have the parent's name, or a twin.
            age -= rng.uniform(22, 35)
            name = members[0].first_names if rng.chance(0.1) else rng.common(rng.choice(sexes))
            members.append(add(name, age, 0.9))
            if rng.chance(0.08):
                others = [other for other in rng.choice(sexes) if other != name]
                members.append(add(rng.common(others), age, 1))
        if kind in ("couple", "family"):
            self._share(members)
        for member in members:
            member.circle = [other for other in members if other is not member]

    def _share(self, members: list[Person]) -> None:
        first = members[0]
        if self.rng.chance(self.shop.share_laptop):
            for member in members:
                member.devices[member.devices.index(f"laptop-{member.number}")] = f"laptop-{first.number}"
        if self.rng.chance(self.shop.share_phone):
            landline = self._phone(first.address.before, is_mobile=False)
            phone = self.rng.choice((landline, first.phone.before))
            for member in members:
                member.home_phone = phone
        if self.rng.chance(self.shop.share_email) and first.email:
            members[1].email = first.email

    def _make_friends(self) -> None:
        for person in self.people:
            known = person.circle + self.rng.choices(self.people, k=3)
            person.circle = [p for p in known if p is not person and p.number <= len(self.people)]
