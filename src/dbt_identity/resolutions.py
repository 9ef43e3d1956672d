"""What each value of `resolution` means, for the demo's summary and the report."""

RESOLUTIONS = {
    "direct": "The event named its person",
    "stitched": "Its device belongs to one known person",
    "time_window": "Its device is shared, and the time decided",
    "last_person": "Its device is shared, and the last user was taken",
    "anonymous": "A visitor who has not been identified",
    "ambiguous": "Its device is shared, and nothing decided",
    "none": "No usable identifier, or an erased person",
    "pending": "Arrived during the last build",
}
