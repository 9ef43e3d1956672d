"""How many of the wrong merges on each dirty shop the review puts before a reader."""

from benchmarks.accuracy import SETUPS, staged_shop
from benchmarks.stage import one_row
from dbt_identity.shop import RECORD_TABLES, as_events

NAMES = {"first_name": "first_name", "last_name": "last_name"}


def _counts(project):
    return one_row(
        project,
        f"""
        with review as (select * from {project.output("identity__review")}),
        merges as (select * from review where other_merged_id is null),
        mixed as (
            select merged_id from {project.source("true_records")} as truth
            join {project.output("identity__events_stitched")} as events
                on truth.source_name = events.source_name and record_id = event_id
            where merged_id is not null
            group by merged_id having count(distinct true_person) > 1
        )
        select
            count(*),
            count(*) filter (merged_id in (select merged_id from merges)),
            (select count(distinct merged_id) from merges),
            count(*) filter (merged_id in (select merged_id from merges where doubt >= 50)),
            (select count(distinct merged_id) from merges where doubt >= 50)
        from mixed
        """,
    )


def mixed_in_review(options):
    for name in options.shops:
        with staged_shop(name, options) as (shop, project):
            for setup in options.setups:
                project.vars = as_events(SETUPS[setup](shop)) | {"identity_review": True}
                for source in project.vars["identity_sources"]:
                    if source["name"] in RECORD_TABLES:
                        source["traits"] = dict(NAMES)
                project.build("identity__review", "identity__events_stitched", full_refresh=True)
                mixed, found, listed, found_early, listed_early = _counts(project)
                yield {
                    "Shop": name,
                    "Set-up": setup,
                    "Mixed": mixed,
                    "In the review": f"{found}, among {listed} people",
                    "With a doubt of 50 or more": f"{found_early}, among {listed_early} people",
                }
