"""Matching by name and address: on public data beside a trained Splink, on the dirty shop, and at scale."""

import json
import sys
from collections import Counter
from functools import partial
from operator import methodcaller
from pathlib import Path
from statistics import median

from benchmarks.accuracy import staged_shop
from benchmarks.measure import first_build, run_command
from benchmarks.stage import on_release, staged
from dbt_identity import shop

FEBRL = """
    select split_part(rec_id, '-', 2) as truth, given_name as first_name, surname as last_name,
        date_of_birth as birth_date, concat_ws(' ', street_number, address_1) as street, postcode,
        suburb as city, address_2, state
    from read_csv('{folder}/%s', all_varchar = true, normalize_names = true)
"""
RLDATA = """
    select truth.column0 as truth, concat_ws(' ', fname_c1, fname_c2) as first_name,
        concat_ws(' ', lname_c1, lname_c2) as last_name,
        concat_ws('-', "by", lpad(bm, 2, '0'), lpad(bd, 2, '0')) as birth_date
    from read_csv('{folder}/%s', nullstr = 'NA', all_varchar = true)
    positional join read_csv('{folder}/identity.%s', header = false, skip = 1) as truth
"""
HISTORICAL = """
    select cluster as truth, first_name, surname as last_name, dob as birth_date, postcode_fake as postcode,
        birth_place as city, occupation
    from '{folder}/%s'
"""
PSEUDOPEOPLE = """
    select simulant_id as truth, first_name, last_name, date_of_birth as birth_date,
        concat_ws(' ', street_number, street_name, unit_number) as street, middle_initial, sex
    from read_csv('{folder}/%s', all_varchar = true)
"""
ESSNET = """
    select person_id as truth, pername1 as first_name, pername2 as last_name,
        concat_ws('-', lpad(coalesce(dob_year, ''), 4, '0'), lpad(coalesce(dob_mon, ''), 2, '0'),
            lpad(coalesce(dob_day, ''), 2, '0')) as birth_date,
        enumcap as street, enumpc as postcode, "SEX" as sex
    from read_csv('{folder}/%s', all_varchar = true, union_by_name = true)
"""
FAKE = """
    select cluster as truth, first_name, surname as last_name, dob as birth_date, city, email
    from read_csv('{folder}/%s', all_varchar = true)
"""
# The largest set is the one whose time is quoted, and a run is short enough for noise to matter.
RUNS = 5
SHOP_FIELDS = ("first_name", "last_name", "birth_date", "street", "postcode", "city")
# Each set's file, and the query that reads it.
PUBLIC_SETS = {
    "FEBRL 3": ("dataset3.csv", FEBRL),
    "RLdata10000": ("RLdata10000.tsv", RLDATA),
    "historical_50k": ("historical_figures_with_errors_50k.parquet", HISTORICAL),
    "pseudopeople": ("pseudopeople_census_*.csv", PSEUDOPEOPLE),
    "ESSnet census": ("c[ei]*s.csv", ESSNET),
    "fake_1000": ("fake_1000.csv", FAKE),
    "FEBRL 2": ("dataset2.csv", FEBRL),
    "FEBRL 4": ("dataset4?.csv", FEBRL),
    "RLdata500": ("RLdata500.tsv", RLDATA),
}
# A fifth of the records repeat a person, and a tenth of the people are called Smith.
MANY_RECORDS = """
    create macro word(person, kind, choices) as translate(
        md5(kind || floor(pow(hash(person, kind) % 1000003 / 1000003, 3) * choices))[:7],
        '0123456789', 'ghiklmnopr'
    );
    create table records as
    select i as id, truth, word(truth, 'first', 5000) as first_name,
        if(hash(truth, 1) % 10 = 0, 'Smith', word(truth, 'last', 100000)) as last_name,
        (date '1940-01-01' + (hash(truth, 2) % 24000)::int)::text as birth_date,
        hash(truth, 3) % 200 || ' ' || word(truth, 'street', 50000) || ' St' as street,
        (10000 + hash(truth, 4) % 30000)::text as postcode, word(hash(truth, 4) % 30000, 'city', 5000) as city
    from (select i, i % ({count} * 4 // 5) as truth from range({count}) as numbers(i))
"""


def _f1(found):
    scored = shop.score(found)
    return 2 * scored.precision * scored.recall / (scored.precision + scored.recall)


def _match(project):
    """Resolves the table `records`. Gives the cost, the fields and (true person, person found)."""
    fields = project.warehouse.tables(project.schema)["records"][2:]
    source = {"name": "records", "source": ["raw", "records"], "identifiers": {"customer_id": "id"}}
    project.vars["identity_sources"] = [source | {"match": {field: field for field in fields}}]
    cost = first_build(project, "+identity__user_aliases")
    _, found = project.warehouse.execute(f"""
        select truth, merged_id from {project.source("records")}
        left join {project.output("identity__user_aliases")} on alias = id::text
    """)
    return cost, fields, found


def _read(query, connection):
    connection.execute(f"create table records as select row_number() over () as id, * from ({query})")


def public_sets(options):
    folder = Path(options.match_data or "").resolve()
    for name, (file, query) in PUBLIC_SETS.items():
        if not options.match_data or not any(folder.glob(file)):
            yield {"Left out": name, "Needs": f"{file} in the folder that --match-data names"}
            continue
        sql = query.replace("%s", file).format(folder=str(folder).replace("'", "''"))
        with (
            staged("duckdb", partial(_read, sql), ["records"]) as (project, _),
            on_release(project, options.against) as before,
        ):
            table, ours_s, before_s, theirs_s = project.source("records"), [], [], []
            truth = dict(project.warehouse.execute(f"select id, truth from {table}")[1])
            peer = [sys.executable, "-m", "benchmarks.trained_splink", project.warehouse.path, table]
            for _ in range(RUNS if name == "historical_50k" else 1):
                cost, fields, found = _match(project)
                seconds, clusters = json.loads(run_command(peer + fields)[1].splitlines()[-1])
                ours_s.append(cost.warehouse_s)
                before_s.append(first_build(before, "+identity__user_aliases").warehouse_s)
                theirs_s.append(seconds)
            project.vars["identity_match_twins"] = True
            _, _, with_twins = _match(project)
        theirs = {at: _f1((truth[id], cluster) for id, cluster in rows) for at, rows in clusters.items()}
        yield {
            "Set": name,
            "Precision": f"{shop.score(found).precision:.3f}",
            "F1": f"{_f1(found):.3f}",
            "F1 with twins": f"{_f1(with_twins):.3f}",
            "Splink at 0.95": f"{theirs['0.95']:.3f}",
            "Splink at its best": f"{max(theirs.values()):.3f}",
            "Warehouse s": f"{median(ours_s):.1f}",
            f"{options.against}, s": f"{median(before_s):.1f}",
            "Splink s": f"{median(theirs_s):.1f}",
        }


def _shop_records(made, project, fields):
    """(true person, person found, is bare) for each customer record."""
    project.vars = shop.as_events(shop.three_logins(made))
    for source in project.vars["identity_sources"]:
        if fields and source["name"] in shop.RECORD_TABLES:
            source["match"] = {field: field for field in fields}
    project.build("identity__events_stitched")
    return project.warehouse.execute(f"""
        select true_person, merged_id, is_bare from {project.source("true_records")} as truth
        inner join {project.output("identity__events_stitched")} as events
            on truth.source_name = events.source_name and record_id = event_id
    """)[1]


def shops(options):
    """With three logins and phones. A bare record is found if its person has another of the same real one."""
    for name in options.shops:
        with staged_shop(name, options) as (made, project):
            without, rows = (_shop_records(made, project, fields) for fields in ((), SHOP_FIELDS))
        before, scored = (shop.score(row[:2] for row in it) for it in (without, rows))
        real, together = Counter(row[0] for row in rows), Counter(row[:2] for row in rows)
        found = [together[true, person] > 1 for true, person, is_bare in rows if is_bare and real[true] > 1]
        yield {
            "Shop": name,
            "Precision without": f"{before.precision:.4f}",
            "Precision": f"{scored.precision:.4f}",
            "Recall without": f"{before.recall:.3f}",
            "Recall": f"{scored.recall:.3f}",
            "Mixed": scored.mixed,
            "Bare records found": f"{sum(found) / len(found):.0%} of {len(found)}",
        }


def many_records(options):
    for count in (int(250_000 * options.scale), int(1_000_000 * options.scale)):
        make = methodcaller("execute", MANY_RECORDS.format(count=count))
        with staged("duckdb", make, ["records"], memory_limit="4GB") as (project, _):
            cost, _, found = _match(project)
        yield {"Records": f"{count:,}", "F1": f"{_f1(found):.3f}", "Warehouse s": f"{cost.warehouse_s:.0f}"}
