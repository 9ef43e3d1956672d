"""The people's dealings with the shop, in order of time, and the rows that each leaves behind."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, time, timedelta
from functools import partial
from heapq import heappop, heappush
from itertools import count
from math import inf, log
from uuid import UUID

from dbt_identity.shop import words
from dbt_identity.shop.dice import Dice
from dbt_identity.shop.forms import Forms, Row
from dbt_identity.shop.population import Person, Population
from dbt_identity.shop.settings import Shop

MINUTE = 1 / (24 * 60)
DAYS_BETWEEN_DEALINGS = 55


class Simulation:
    """`rows` has each table's rows. Both brands count their customers and users from the same number."""

    def __init__(self, shop: Shop) -> None:
        self.shop, self.rng = shop, Dice(shop.seed)
        self.forms = Forms(shop, self.rng)
        self.people = Population(shop, self.rng).people
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.day = 0.0
        self._start = datetime.combine(shop.last_date - timedelta(days=shop.days - 1), time())
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self._user_ids: dict[str, count[int]] = defaultdict(lambda: count(1001))
        self._cookies: dict[tuple[str, str], tuple[str, float]] = {}
        # By table: a person's account or card, and the record that an email has.
        self._held: dict[tuple[str, Person], Row] = {}
        self._by_email: dict[tuple[str, str], Row] = {}

        for person in self.people:
            keenness = min(self.rng.gauss(shop.come_back, 0.12), 0.92)
            self._later(self.rng.uniform(0, shop.days), partial(self._deal, person, keenness))
        while self._agenda:
            self.day, _, act = heappop(self._agenda)
            act()

    def _later(self, days: float, act: Callable[[], None]) -> None:
        if self.day + days < self.shop.days:
            heappush(self._agenda, (self.day + days, next(self._order), act))

    def _now(self, minutes: float = 0) -> datetime:
        day = min(max(self.day + minutes * MINUTE, 0), self.shop.days - MINUTE)
        return self._start + timedelta(seconds=int(day * 86_400))

    def _deal(self, person: Person, keenness: float) -> None:
        shop = self.shop
        shares = (shop.in_app, shop.in_store, shop.in_crm)
        ways = (self._use_app, self._visit_store, self._enter_crm, self._order_online)
        self.rng.choices(ways, (*shares, 1 - sum(shares)))[0](person)
        if self.rng.chance(keenness):
            self._later(
                self.rng.expovariate(1 / DAYS_BETWEEN_DEALINGS), partial(self._deal, person, keenness)
            )

    def _record(self, table: str, person: Person, columns: Row) -> Row:
        number = 1001 + len(self.rows[table])
        record = {"id": number, "record_id": f"{table}-{number}", "created_at": self._now(), **columns}
        record["true_person"] = person.number
        self.rows[table].append(record)
        # Many forms leave the question unanswered, and those who mostly say yes sometimes say no.
        for channel in ("email", "phone"):
            if record.get(channel) and self.rng.chance(0.7 if channel == "email" else 0.25):
                says_yes = self.rng.chance(0.9 if person.opts_in else 0.1)
                self._choose(record, channel, says_yes)
                if says_yes and self.rng.chance(self.shop.unsubscribe):
                    self._later(self.rng.expovariate(1 / 90), partial(self._choose, record, channel, False))
        return record

    def _choose(self, record: Row, channel: str, says_yes: bool) -> None:
        if record.get(channel):
            record[f"{channel}_consent"] = "subscribed" if says_yes else "unsubscribed"
            record[f"{channel}_consent_at"] = self._now()

    def _cookie(self, site: str, device: str) -> str:
        cookie, expires = self._cookies.get((site, device), ("", -inf))
        if expires < self.day:
            cookie = str(UUID(int=self.rng.getrandbits(128), version=4))
            lasts = self.rng.lognormvariate(log(self.shop.cookie_days), 1) * (3 if site == "app" else 1)
            self._cookies[site, device] = cookie, self.day + lasts
        return cookie

    def _device(self, person: Person) -> str:
        return person.devices[int(self.rng.random() ** 1.7 * len(person.devices))]

    def _session(self, site: str, device: str, actor: int, event: str, **identifiers: object) -> None:
        """A few anonymous pages, and then the event. Staff are people with negative numbers."""
        cookie, events = self._cookie(site, device), self.rows[f"{site}_events"]
        has_bug = site == "brand_a" and 0 <= self.day - self.shop.days / 2 < self.shop.tracker_bug_days
        for minutes in range(-int(self.rng.expovariate(0.5)), 1):
            row: Row = {"event": event, **identifiers} if minutes == 0 else {"event": "page"}
            if not row.get("user_id") and has_bug:
                row["user_id"] = words.TRACKER_BUG_USER_ID
            elif not row.get("user_id") and self.rng.chance(self.shop.junk_user_ids):
                row["user_id"] = self.rng.choice(words.JUNK_USER_IDS)
            row |= {"event_id": len(events) + 1, "event_time": self._now(minutes), "anonymous_id": cookie}
            events.append(row | {"true_person": actor})

    def _details(self, person: Person, phone_share: float) -> Row:
        """Some have their parcels sent to the office."""
        company = person.company if self.rng.chance(0.12) else None
        details = self.forms.name(person, self.day)
        details |= self.forms.address(company.office if company else person.address.at(self.day))
        if self.rng.chance(phone_share):
            details |= self.forms.phone(self.forms.choose_phone(person, self.day))
        return details

    def _guest(self, brand: str, person: Person, columns: Row) -> Row:
        key = brand, columns.get("true_email") or ""
        if not key[1] or key not in self._by_email or self.rng.chance(self.shop.guest_duplicates):
            self._by_email[key] = self._record(f"{brand}_customers", person, columns)
        return self._by_email[key]

    def _account(self, brand: str, person: Person, email: str) -> Row | None:
        """The account that they sign in to or open for this order, if any."""
        account = self._held.get((brand, person))
        is_lost = account and account["true_email"] != email and self.rng.chance(self.shop.second_accounts)
        if is_lost or (not account and person.likes_accounts and self.rng.chance(0.75)):
            columns = self._details(person, 0.6) | self.forms.email(email, care=inf)
            columns |= self.forms.birth_date(person, 0.3) | {"user_id": next(self._user_ids[brand])}
            self._held[brand, person] = self._record(f"{brand}_customers", person, columns)
            return self._held[brand, person]
        if not account or self.rng.chance(0.15):
            return None
        if person.email and account["true_email"] == person.email.before != person.email.at(self.day):
            # Consent was for the old address, and does not move with the account.
            account |= self.forms.email(person.email.after, care=inf)
            account |= {"email_consent": None, "email_consent_at": None}
        return account

    def _order_online(self, person: Person) -> None:
        shop, forms = self.shop, self.forms
        brand = "brand_b" if self.rng.chance(shop.at_brand_b) else "brand_a"
        email = forms.choose_email(person, self.day)
        recipient = (
            self.rng.choice(person.circle) if person.circle and self.rng.chance(shop.gifts) else person
        )
        device, actor, staff = self._device(person), person.number, None
        if email is None or self.rng.chance(shop.by_staff):
            staff = 1 + self.rng.common(range(shop.staff))
            device, actor = f"staff-{staff}", -staff
            typed = forms.email(email, care=0.5) or forms.junk("email", words.JUNK_EMAILS)
            record = self._guest(brand, person, self._details(person, 0.9) | typed)
        elif recipient is not person and recipient.email and self.rng.chance(shop.gifts_to_email):
            typed = forms.email(recipient.email.at(self.day), care=0.5)
            billing_name = forms.name(person, self.day) if self.rng.chance(shop.gifts_billing_name) else {}
            record = self._guest(brand, recipient, self._details(recipient, 0.4) | billing_name | typed)
        elif account := self._account(brand, person, email):
            record = account
        else:
            # A guest's record keeps the address and phone that were given for delivery.
            details = self._details(recipient if self.rng.chance(0.3) else person, 0.55)
            record = self._guest(brand, person, details | forms.name(person, self.day) | forms.email(email))
        self._session(brand, device, actor, "order", user_id=record.get("user_id"), email=record.get("email"))

        orders = self.rows[f"{brand}_orders"]
        orders.append(
            {
                "order_id": 1001 + len(orders),
                "customer_id": record["id"],
                "staff_user_id": staff and 1000 + staff,
                "recipient_phone": forms.phone(forms.choose_phone(recipient, self.day))["phone"],
                "total": round(self.rng.lognormvariate(4, 0.7), 2),
                "ordered_at": self._now(),
                "true_person": person.number,
            }
        )
        if record["true_person"] == person.number and staff is None:
            self._later(self.rng.expovariate(1 / 15), partial(self._come_back, brand, person, record))

    def _come_back(self, brand: str, person: Person, record: Row) -> None:
        """A visit with no order. The link in a marketing email names the address that it was sent to."""
        if record.get("email_consent") == "subscribed" and record.get("true_email") and self.rng.chance(0.6):
            is_forwarded = person.circle and self.rng.chance(self.shop.forwarded)
            reader = self.rng.choice(person.circle) if is_forwarded else person
            self._session(brand, self._device(reader), reader.number, "email_click", email=record["email"])
        else:
            user_id = record.get("user_id") if self.rng.chance(0.5) else None
            self._session(brand, self._device(person), person.number, "page", user_id=user_id)
        if self.rng.chance(0.5):
            self._later(self.rng.expovariate(1 / 30), partial(self._come_back, brand, person, record))

    def _use_app(self, person: Person) -> None:
        """People sign up with a code that is sent to their phone, or with an email, which Apple may hide."""
        if ("app", person) not in self._held:
            email = self.forms.choose_email(person, self.day, work_share=0.05)
            if email and self.rng.chance(0.08):
                email = f"{self.rng.getrandbits(40):010x}@privaterelay.appleid.com"
            columns = self.forms.name(person, self.day) | self.forms.birth_date(person, 0.4)
            by_phone = email is None or self.rng.chance(0.6)
            if by_phone:
                columns |= self.forms.phone(person.phone.at(self.day), is_verified=True)
            if not by_phone or self.rng.chance(0.7):
                columns |= self.forms.email(email, care=inf)
            self._held["app", person] = self._record("app_users", person, columns)
        user_id = self._held["app", person]["id"]
        self._session(
            "app", self._device(person).replace("work", "phone"), person.number, "open", user_id=user_id
        )

    def _visit_store(self, person: Person) -> None:
        """Whoever has no card with them is given one, and the cashier types what they hear."""
        if ("card", person) in self._held and self.rng.chance(0.75):
            return
        forms = self.forms
        columns = forms.name(person, self.day) | forms.address(person.address.at(self.day))
        columns |= forms.birth_date(person, 0.5)
        if not self.rng.chance(self.shop.bare_cards):
            email = forms.choose_email(person, self.day, work_share=0.05) if self.rng.chance(0.8) else None
            columns |= forms.email(email, care=0.4) or forms.junk("email", words.JUNK_EMAILS)
            phone = forms.choose_phone(person, self.day)
            columns |= forms.phone(phone) if self.rng.chance(0.8) else forms.junk("phone", words.JUNK_PHONES)
        elif self.rng.chance(self.shop.junk / 4):
            first, last = self.rng.choice(words.JUNK_NAMES)
            columns = {"first_name": first, "last_name": last}
        self._held["card", person] = self._record("loyalty_members", person, columns)

    def _enter_crm(self, person: Person) -> None:
        """An enquiry, a competition or a trade fair. The CRM keeps one contact for an email."""
        forms = self.forms
        email = forms.choose_email(person, self.day, work_share=0.6)
        columns = forms.name(person, self.day) | forms.email(email)
        key = "crm", columns.get("email", "").strip().lower()
        if key[1] and key in self._by_email:
            return
        company = person.company if email == person.work_email else None
        if email is None or self.rng.chance(0.5):
            columns |= forms.phone(forms.choose_phone(person, self.day, work_share=0.3 if company else 0))
        if self.rng.chance(0.35):
            columns |= forms.address(company.office if company else person.address.at(self.day))
        if company and self.rng.chance(0.6):
            columns["company_id"] = company.number
        self._by_email[key] = self._record("crm_contacts", person, columns)
