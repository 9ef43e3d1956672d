"""The study's traffic. A seed decides all of a case: its size, its dates and what happens in it."""

import csv
import random
from dataclasses import replace
from datetime import date, timedelta

from dbt_identity.sample import Business, Incident, Occasion, Traffic

DAYS = 70
SIGN_IN_SHARES = (0.15, 0.3, 0.8)
# The least and the most of each Occasion's size.
SIZES = {
    Business.CAMPAIGN: (1.5, 5),
    Business.SALE: (1.5, 4),
    Business.NEWSLETTER: (1.5, 3),
    Business.HOLIDAY: (0.15, 0.6),
    Business.BOT_WAVE: (1.5, 5),
    Business.NEW_SOURCE: (0.5, 3),
    Business.BACKFILL: (0.5, 3),
    Business.LATE_LOADER: (2, 12),
}
# What happens in a clean case, and how many of those things.
CLEAN_KINDS = {"nothing": 0, **dict.fromkeys(Business, 1), "two at once": 2}


def read_series(path):
    """Each day's first-time and returning visits, from a CSV file of days in order."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    names = ("First.Time.Visits", "Returning.Visits")
    if len(rows) < DAYS or not set(names) <= set(rows[0]):
        raise SystemExit(f"{path} must have at least {DAYS} days, and the columns {' and '.join(names)}.")
    return [tuple(int(row[name].replace(",", "")) for name in names) for row in rows]


def ordinary(seed, size, series):
    """With a series, two cases in three follow a stretch of it."""
    rng = random.Random(seed)
    traffic = Traffic(
        seed=seed,
        last_date=date(2025, 1, 1) + timedelta(days=rng.randrange(365)),
        days=DAYS,
        events_per_day=size,
        sign_in_share=SIGN_IN_SHARES[seed % len(SIGN_IN_SHARES)],
    )
    if series and rng.random() < 2 / 3:
        start = rng.randrange(len(series) - DAYS + 1)
        return replace(traffic, series=tuple(series[start : start + DAYS]))
    return traffic


def days_back(traffic, days):
    """1 is the last day."""
    return traffic.last_date - timedelta(days=days - 1)


def with_business(traffic, kind):
    rng = random.Random(f"business {traffic.seed}")
    kinds = [kind] if kind in SIZES else rng.sample(list(Business), CLEAN_KINDS[kind])
    return replace(traffic, occasions=tuple(_occasion(rng, traffic, kind) for kind in kinds))


def _occasion(rng, traffic, kind):
    size = round(rng.uniform(*SIZES[kind]), 2)
    if kind == Business.BACKFILL:
        return Occasion(
            kind, size, days_back(traffic, rng.randint(30, DAYS)), days_back(traffic, rng.randint(3, 14))
        )
    if kind == Business.NEW_SOURCE:
        return Occasion(kind, size, days_back(traffic, rng.randint(1, 30)))
    # Most are still going on, which is when they look most like a bug. The end of one is a change too.
    ended = 1 if kind == Business.LATE_LOADER or rng.random() < 0.7 else rng.randint(2, 10)
    length = rng.choice((1, 2, 2, 3, 5, 7, 10, 14))
    return Occasion(kind, size, days_back(traffic, ended + length - 1), days_back(traffic, ended))


def with_bug(traffic, bug, days):
    """A bug on the site alone, for the last so many days."""
    return replace(traffic, incidents=(Incident(bug, days_back(traffic, days), platform="web"),))


def with_campaign(traffic):
    """Three times the traffic, since a day that need not be a bug's."""
    days = random.Random(f"campaign {traffic.seed}").randint(2, 6)
    return replace(traffic, occasions=(Occasion(Business.CAMPAIGN, 3, days_back(traffic, days)),))
