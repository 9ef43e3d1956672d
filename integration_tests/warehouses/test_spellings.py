"""Every warehouse gives a value the same alias, spelling and status, and the plain Python twin does too."""

import hashlib
import random
import unicodedata

import pytest
from reference import spellings

TYPES = {
    name: {"name": name, "kind": kind, "normalize": normalize}
    for name, kind, normalize in [
        ("user_id", "account", "exact"),
        ("brand_a.user_id", "account", "exact"),
        ("handle", "person", "lower"),
        ("email", "person", "email"),
        ("phone", "person", "phone"),
        ("shop_id", "person", "exact"),
    ]
}
TYPES["brand_a.user_id"]["base"] = "user_id"
GID = "gid://shopify/Customer/"
TYPES["shop_id"]["clean"] = f"replace({{value}}, '{GID}', '')"
LISTS = {
    "identity_blocked_values": [
        "QA's",
        {"type": "user_id", "value": "900"},
        {"type": "phone", "value": "+1 202 555 0199"},
        {"type": "email", "pattern": "*@OurShop.test"},
        {"type": "phone", "pattern": "+1 (800) *"},
        {"pattern": "bot-?.[x]"},
        {"type": "email", "pattern": "qa|*"},
        {"pattern": "crawler?"},
    ],
    "identity_allowed_values": [
        {"type": "handle", "value": "Guest"},
        {"type": "email", "pattern": "ceo*@ourshop.test"},
    ],
}
OVERRIDES = [
    {"action": "block", "alias_type": "email", "alias": "Till.One@gmail.com"},
    {"action": "block", "alias_type": "shop_id", "alias": GID + "13"},
    {"action": "allow", "alias_type": None, "alias": "nan"},
]
# The vars of each model. One has no default region, but a source with regions.
SETUPS = {
    "plain": {},
    "us": {"identity_phone_region": "US"} | LISTS,
    "by_row": {"identity_sources": [{"phone_region": "country"}]},
}

UUID = "123e4567-e89b-12d3-a456-426614174000"
# Each line is one value: its type and its spellings. A spelling is a text, or a text and its row's region.
SAME = [
    ("user_id", UUID, UUID.upper(), f'"{UUID.upper()}"'),
    ("user_id", "70412", "70412.0", " 70412.00 ", "\uff17\uff10\uff14\uff11\uff12"),
    *(("user_id", text) for text in ("42", "042", "042.0", "42.5", "1", "1234567890", "Ab", "aB", "jones'")),
    *(("user_id", text) for text in ("jones", "jose", "9007199254740992", "9007199254740992.0")),
    ("user_id", "c", '"c"', "'c'", "\u201cc\u201d", "%22c%22", '\ufeff" c"', "c\u200b\u3000"),
    ("user_id", "jos\u00e9", "jose\u0301"),
    ("handle", "Nguy\u1ec5n", "nguye\u0302\u0303n", "NGUY\u00ca\u0303N"),
    ("handle", "\u039f\u0394\u039f\u03a3", "\u03bf\u03b4\u03bf\u03c2"),
    ("email", "kim@x.test", "\ufeffkim@x.test", "Kim@X.test\u200e", "kim\uff20x.test"),
    ("email", "selin@x", "SEL\u0130N@X", "seli\u0307n@x", "SELI\u0307N@X"),
    ("email", "jdoe@gmail.com", "j.doe+shop@gmail.com", "J.Doe@GoogleMail.com"),
    *(("email", text) for text in ("jdoe@x.test", "j.doe@x.test", "jdoe+a@x.test", "j.doe@notgmail.com")),
    *(("email", text) for text in ("jdoe@notgmail.com", "one@example.com", "na@shop.example")),
    ("phone", "+1 202 555 0141", "(202) 555-0141", "1-202-555-0141", ("001 202 555 0141", "GB")),
    (
        *("phone", "+44 7700 900123", "+44 (0)7700 900123", "011 44 7700 900123", ("+447700900123", "?")),
        *(("0044 7700 900123", "GB"), ("07700 900123", " gb "), ("7700900123", "UK")),
    ),
    ("phone", "770 090 0123", ("770 090 0123", "")),
    ("phone", "+65 8123 4560", ("8123 4560", "SG")),
    ("phone", "658 123 4560"),
    ("phone", "+39 02 1234 5670", ("02 1234 5670", "IT")),
    ("shop_id", "6612", GID + "6612"),
]
MD5_OF_NOTHING = hashlib.md5(b"").hexdigest()
STATUSES = {
    "placeholder": [
        ("phone", "999-999-9999", "1234567890", "+1 123 456 7890", "+44 0000 000000", "n/a", MD5_OF_NOTHING),
        ("email", "deleted@site.invalid", "na@na.com", "no@email.com", "Test@Test.com", "kim@noemail.com"),
        ("email", MD5_OF_NOTHING, hashlib.sha256(b"undefined").hexdigest().upper(), "t.est+1@gmail.com"),
        ("user_id", "distinct_id", "anonymousUser", "$posthog_cookieless", "0.0", "\ufeff'NULL'", "guest"),
        ("user_id", "{{User ID}}", "${userId}", "*|EMAIL|*", "\\N", hashlib.sha1(b"None").hexdigest()),
    ],
    "malformed": [
        ("email", "Kim", "\ufeff@x.test", hashlib.sha256(b"kim@x.test").hexdigest()),
        ("phone", "12-34-56", "ask me", ("202 555 0141", "Narnia"), ("202 555 0141", "FR")),
    ],
    "blocked": [
        ("user_id", "qa's", "900.0", "BOT-1.[x]", "crawler7"),
        ("brand_a.user_id", "900"),
        ("email", "Kim@ourshop.test", "tillone+2@gmail.com", "qa|1@x.test"),
        ("phone", "(202) 555-0199", "800 555 0142"),
        ("shop_id", "13"),
    ],
    "allowed": [("handle", "GUEST"), ("user_id", "NaN"), ("email", "ceo@ourshop.test")],
    None: [
        ("handle", "900", "bot-1xx", "bot-1.[x]y", "a-crawler7", "qa|1"),
        ("email", "kim@ourshop.test.example", "kim@ourshopxtest"),
    ],
}
MISSING = [None, "", " ", '""', "'", "\ufeff", '" "']
ALIASES = [
    ("user_id", f" {UUID.upper()}", UUID.upper()),
    ("user_id", '"70412.0"', '"70412.0"'),
    ("email", "SEL\u0130N@X", "selin@x"),
    ("email", "J.Doe+shop@gmail.com", "j.doe+shop@gmail.com"),
    ("email", " Kim ", "Kim"),
    ("phone", "(202) 555-0141", "2025550141"),
    ("phone", "+44 7700 900123", "447700900123"),
    ("phone", ("07700 900123", "GB"), "447700900123"),
    ("phone", "+65 8123 4560", "+6581234560"),
    ("phone", ("202 555 0141", "Narnia"), "202 555 0141 (check region)"),
    ("shop_id", GID + "6612", "6612"),
]

MODEL = """
{{ config(materialized='table') }}
{% set given, types = var('setups')[this.name | lower], var('types') %}
{% set region = identity_resolution._phone_region('region', given.get('identity_phone_region')) %}
{% set settings = {'phone_region': region, 'has_phone_regions': given != {}} %}
{% for name in ['blocked_values', 'allowed_values'] %}
    {% set entries = given.get('identity_' ~ name, []) %}
    {% do settings.update({name: identity_resolution._value_list(name, entries, types)}) %}
{% endfor %}
{% set listed = '(select * from ' ~ source('raw', 'listed') ~ ')' if settings.blocked_values else none %}
with given as (
    select n, alias_type, {{ identity_resolution._as_text('typed') }} as raw_text, region
    from {{ source('raw', 'written') }}
    where setup = '{{ this.name | lower }}'
)

select
    cleaned.*,
    {{ identity_resolution._spelled('raw_text') }} as session_id,
    {{ identity_resolution._bare_mailbox('spelling') }} as mailbox,
    {{ identity_resolution._is_hash('raw_text') }} as is_hash,
    {{ identity_resolution._is_international('raw_text') }} as is_international
from (
    {{ identity_resolution._cleaned('given', ['n', 'raw_text'], types.values() | list, settings, listed) }}
) as cleaned
"""


def case(type_name, given):
    return (type_name, *given) if isinstance(given, tuple) else (type_name, given, None)


def cases(line):
    return [case(line[0], given) for given in line[1:]]


def twin(setup, type_name, raw, region):
    def cleaned(name, text):
        return text.replace(GID, "") if text and name == "shop_id" else text

    overrides = [row | {"alias": cleaned(row["alias_type"], row["alias"])} for row in OVERRIDES]
    listed = overrides if setup == "us" else []
    return spellings.read(TYPES[type_name], cleaned(type_name, raw), region, SETUPS[setup], listed)


def random_cases(seed, count):
    dice = random.Random(seed)
    letters = [chr(point) for point in range(0xC0, 0x3100) if spellings.ACCENTED.match(chr(point))]
    letters = [letter for letter in letters if unicodedata.decomposition(letter)]
    cores = [
        UUID,
        UUID.upper(),
        "70412",
        "-7",
        "0",
        "NULL",
        "J.Doe+a",
        "info",
        "noreply",
        "900",
        "a b",
        "Guest",
    ]
    marks = [*"\"'\u201c\u201d \t\n\u00a0\u200b\ufeff\u2003\u0130\u03a3\uff21.+@\\", "%22", ".0", "{{", "}}"]
    domains = ["@gmail.com", "@GoogleMail.com", "@x.test", "@ourshop.test", "@none.com", ""]
    for _ in range(count):
        name = dice.choice([name for name in TYPES if name != "phone"])
        core = dice.choice([dice.choice(cores), "".join(dice.choices(letters, k=6))])
        core = unicodedata.normalize(dice.choice(["NFC", "NFD"]), core)
        before, after = ("".join(dice.choices(marks, k=dice.choice([0, 0, 1, 2]))) for _ in range(2))
        domain = dice.choice(domains) if name == "email" else ""
        yield name, before + core + domain + dice.choice([after, before]), None

        region = dice.choice([*spellings.PLANS, *["US", "GB", "it", "IN", "XX", "", None] * 40])
        plan = spellings.PLANS.get((region or "US").upper(), spellings.PLANS["DE"])
        start = dice.choice(
            ["", "", plan.trunk or "", "+", f"+{plan.code} (0)", plan.code, "00", plan.abroad]
        )
        digits = dice.choices(dice.choice(["0123456789"] * 9 + ["9", "0"]), k=dice.randint(4, 12))
        yield "phone", f"{start} {''.join(digits)}", region
    for start in range(0, len(letters), 20):
        yield "user_id", "".join(letters[start : start + 20]), None


def example_numbers():
    """Each of libphonenumber's examples: its region, its two forms and its E.164 digits."""
    import phonenumbers

    forms = phonenumbers.PhoneNumberFormat
    for region in sorted(phonenumbers.SUPPORTED_REGIONS):
        for kind in phonenumbers.supported_types_for_region(region):
            number = phonenumbers.example_number_for_type(region, kind)
            written = [
                phonenumbers.format_number(number, form) for form in (forms.NATIONAL, forms.INTERNATIONAL)
            ]
            yield region, written, phonenumbers.format_number(number, forms.E164)[1:]


@pytest.fixture(scope="module")
def results(new_project, warehouse, seed):
    """Each setup's rows, by type, raw text and region. Every alias is among the raw texts too."""
    lines = SAME + [line for listed in STATUSES.values() for line in listed]
    given = [one for line in lines for one in cases(line)] + [case(*line[:2]) for line in ALIASES]
    given += [(name, raw, None) for name in TYPES for raw in MISSING] + list(random_cases(seed, 250))
    rows = [(setup, *one) for setup in SETUPS for one in given if setup != "plain" or not one[2]]
    if warehouse.name in ("duckdb", "postgres"):
        rows += [("us", "phone", raw, region) for region, forms, _ in example_numbers() for raw in forms]
    rows = list(dict.fromkeys(rows + [(*row[:2], twin(*row)[0], None) for row in rows]))

    project = new_project()
    columns = {"n": "integer"} | dict.fromkeys(["setup", "alias_type", "typed", "region"], "text")
    project.create_table("written", columns, [(n, *row) for n, row in enumerate(rows)])
    project.create_table("listed", dict.fromkeys(OVERRIDES[0], "text"), OVERRIDES)
    source = {"name": "written", "source": ["raw", "written"], "identifiers": {"user_id": "typed"}}
    project.vars = {"identity_sources": [source], "setups": SETUPS, "types": TYPES}
    found = {}
    for setup in SETUPS:
        project.write(f"models/{setup}.sql", MODEL)
    project.build(*SETUPS)
    for setup in SETUPS:
        built = warehouse.query(f"select * from {project.source(setup)}")
        assert sorted(row["n"] for row in built) == [n for n, row in enumerate(rows) if row[0] == setup]
        found[setup] = {rows[row["n"]][1:]: row for row in built}
    return found


def reading(row):
    return row["alias"], row["spelling"], row["status"]


def test_spellings_of_one_value_agree_and_other_values_stay_apart(results):
    found = [{reading(results["us"][one])[1:] for one in cases(line)} for line in SAME]
    assert [line for line, readings in zip(SAME, found, strict=True) if len(readings) > 1] == []
    values = [readings.pop() for readings in found]
    assert len(set(values)) == len(SAME)
    assert {status for _, status in values} == {None}


def test_values_are_judged_on_any_spelling(results):
    expected = {one: status for status, lines in STATUSES.items() for line in lines for one in cases(line)}
    assert {one: results["us"][one]["status"] for one in expected} == expected


def test_an_empty_value_is_missing(results):
    names = [name for name in TYPES if name != "phone"]
    found = {reading(results["us"][name, raw, None]) for name in names for raw in MISSING}
    assert found == {(None, None, None)}


def test_an_alias_keeps_its_own_spelling(results):
    assert [(name, raw, results["us"][case(name, raw)]["alias"]) for name, raw, _ in ALIASES] == ALIASES


def test_with_no_region_a_phone_is_its_digits(results):
    for raw, digits in [("+1 202 555 0141", "12025550141"), ("+44 (0)7700 900123", "4407700900123")]:
        assert reading(results["plain"]["phone", raw, None]) == (digits, digits, None)


@pytest.mark.parametrize("setup", SETUPS)
def test_random_values_equal_the_twin(results, setup):
    pairs = {one: (reading(row), twin(setup, *one)) for one, row in results[setup].items()}
    assert [(one, *pair) for one, pair in pairs.items() if pair[0] != pair[1]] == []


@pytest.mark.parametrize("setup", SETUPS)
def test_cleaning_an_alias_again_changes_nothing(results, setup):
    for (name, _, _), row in results[setup].items():
        assert reading(results[setup][name, row["alias"], None]) == reading(row)


def test_sessions_and_mailboxes_equal_the_twin(results):
    rows = results["plain"]
    assert rows["user_id", f" {UUID.upper()}", None]["session_id"] == UUID
    assert rows["email", "jdoe+a@x.test", None]["mailbox"] == "jdoe"
    for (name, raw, _), row in rows.items():
        assert row["session_id"] == spellings.session(raw)
        if name == "email" and row["spelling"] and "\n" not in row["spelling"]:
            assert row["mailbox"] == spellings.bare_mailbox(row["spelling"])


def test_hashes_and_international_phones_are_told_by_their_shape(results):
    rows = {raw: row for (_, raw, _), row in results["us"].items()}
    assert [rows[raw]["is_hash"] for raw in (MD5_OF_NOTHING, UUID, "70412")] == [True, False, False]
    phones = ("+1 202 555 0141", "0044 7700 900123", "07700 900123", "1-202-555-0141")
    assert [rows[raw]["is_international"] for raw in phones] == [True, True, False, False]


@pytest.mark.warehouses("duckdb", "postgres")
def test_phones_agree_with_libphonenumber_in_both_forms(results):
    examples = list(example_numbers())
    missed = [
        (region, forms)
        for region, forms, number in examples
        if any(results["us"]["phone", raw, region]["spelling"] != number for raw in forms)
    ]
    assert len(missed) <= len(examples) / 100, missed


@pytest.mark.warehouses("duckdb")
def test_a_bad_setting_is_refused_with_the_fix(project):
    calls = {
        "_phone_region('region', 'USA')": "two-letter country code",
        "_phone_region('region', false)": "YAML reads NO as false",
        "_value_list('list', [{'value': 'a', 'pattern': 'a*'}], {})": "not both",
        "_value_list('list', [{'pattern': 7}], {})": "Give the pattern as text",
        "_value_list('list', [{'pattern': 'a*'}], {}, takes_patterns=false)": "no such key",
        "_alias_types([{'name': 'email', 'clean': 'lower(email)'}])": "Write {value} where the text goes",
    }
    macros = [
        f"{{% macro bad_{n}() %}}{{{{ identity_resolution.{call} }}}}{{% endmacro %}}"
        for n, call in enumerate(calls)
    ]
    project.write("macros/bad.sql", "\n".join(macros))
    manifest = project.dbt("parse").result
    for n, fix in enumerate(calls.values()):
        run = project.dbt("run-operation", f"bad_{n}", check=False, manifest=manifest)
        assert not run.success and fix in run.output
