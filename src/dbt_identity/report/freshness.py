"""When the results were built, and whether the findings still speak for them."""

from datetime import datetime, timedelta

from dbt_identity.report.reading import Row


def why_unchecked(results: Row) -> str | None:
    """Why the page may be out of date, and an absence of findings prove nothing, if that is so."""
    run = results.get("findings_run")
    # In the order of a build, so a later step that is older has yet to see what an earlier one wrote.
    steps = results["built_at"] + ([run["started_at"]] if run else [])
    if steps != sorted(steps):
        return f"The build of {max(steps)[:16]} UTC stopped part of the way, so some of this page is older."
    if (failed_at := results.get("failed_at")) and failed_at > max(steps, default=""):
        return f"The build of {failed_at[:16]} UTC failed, so this page is of an earlier one."
    if not results["has_events"]:
        return None
    if run is None:
        return "There is no record that the checks ran on these tables."
    if run["checked_as_of"] < results["as_of"]:
        return (
            f"The checks last ran as of {run['checked_as_of']}, and it is now {results['as_of']}. "
            "The build since then has failed, or has not run."
        )
    return None


def time_and_age(time: str, now: datetime) -> str:
    then = datetime.fromisoformat(time)
    return f"{then:%Y-%m-%d %H:%M} UTC, {_length(now.replace(tzinfo=None) - then)} before this report"


def _length(age: timedelta) -> str:
    for unit in ("days", "hours", "minutes"):
        if (count := age // timedelta(**{unit: 1})) >= 2:
            return f"{count:,} {unit}"
    return "just"
