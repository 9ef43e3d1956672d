"""The project that most of the report's tests read."""

import json
from datetime import datetime, timedelta
from uuid import NAMESPACE_DNS, uuid5

SCRIPT = "<script>window.hit=1</script>"
QUOTED = "o'b\"r\\n&amp;<b>{{x}}</b>"
IMAGE = "<img src=x onerror=hit=1>"
LINK = '<a href="x.html">l</a>'
PRIVATE = ["private-laptop", "private-second", "private@example.com", "private-typo", "private.example"]
FAMILY = [str(uuid5(NAMESPACE_DNS, f"holder {number}")) for number in range(5)]
COOKIES = [str(uuid5(NAMESPACE_DNS, f"cookie {number}")) for number in range(4)]
WEB = "<i>web</i>"
AS_OF = datetime(2024, 3, 11)
COLUMNS = {"anonymous_id": "text", "user_id": "text", "email": "text", "seen": "timestamp"}
SOURCE = {
    "source": ["raw", "visits"],
    "identifiers": {"anonymous_id": "anonymous_id", "user_id": "user_id", "email": "email"},
    "timestamp": "seen",
    "events": True,
}


def visits():
    """Ten weeks in which one visitor in four signs in, and for the last five days the rest carry 'null'."""
    for days_ago in range(1, 71):
        for visitor in range(60):
            broken = "null" if days_ago <= 5 else None
            user_id = broken if visitor % 4 else f"u{visitor}"
            yield f"d{visitor}", user_id, None, AS_OF - timedelta(days=days_ago, minutes=-visitor)
    noon = AS_OF - timedelta(days=9, hours=12)
    yield "private-laptop", QUOTED, "private@example.com", noon
    yield "private-laptop", "private-second", "private-typo", noon + timedelta(hours=4)
    yield "private-laptop", IMAGE, "noreply@private.example", noon + timedelta(hours=8)
    yield SCRIPT, QUOTED, SCRIPT, noon
    yield LINK, QUOTED, None, noon
    for hours in (1, 2, 3):
        yield LINK, None, None, noon + timedelta(hours=hours)
    for days_ago, email in enumerate(["jo.doe@home.test", "jo.doe@work.test", "someone@else.test"]):
        yield "tablet", None, email, AS_OF - timedelta(days=60 - days_ago)
    for customer in range(12):
        yield "kiosk", f"customer{customer}", None, AS_OF - timedelta(days=50, hours=-customer)
    # Five people take turns on one device, whose id has two spellings. The first has three more.
    for turn in range(10):
        device = COOKIES[0].upper() if turn == 3 else COOKIES[0]
        yield device, FAMILY[turn % 5], None, AS_OF - timedelta(days=65 - 2 * turn)
    for cookie in COOKIES[1:]:
        yield (
            cookie,
            FAMILY[0],
            "maximiliana.wolfeschlegel@a-long-company-name.test",
            AS_OF - timedelta(days=66),
        )


def build_shop(project):
    project.create_table("visits", COLUMNS, list(visits()))
    project.vars["identity_as_of"] = f"{AS_OF:%Y-%m-%d}"
    project.vars["identity_review"] = project.vars["identity_accuracy"] = True
    project.vars["identity_sources"] = [
        {"name": WEB, "where": "anonymous_id <> 'd0'", **SOURCE},
        {"name": "app", "where": "anonymous_id = 'd0'", **SOURCE},
    ]
    project.build()


def read_in_process(project, explain=None, cases=20):
    """What the command reads, without the seconds that it takes to start dbt."""
    run = project.operate("identity_resolution._report_data", days=30, explain=explain, cases=cases)
    return json.loads(run.output.partition("identity_report_data=")[2].splitlines()[0])
