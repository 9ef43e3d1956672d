"""Shorthand for the rows of these tests, and for the consent that they give."""

from datetime import datetime, timedelta


def day(number):
    return datetime(2024, 1, 1) + timedelta(days=number)


def row(hour, **values):
    return {"seen": datetime(2024, 1, 1) + timedelta(hours=hour), **values}


def choice(column):
    return {"opted_in": f"{column} = 'yes'", "opted_out": f"{column} = 'no'", "timestamp": "seen"}
