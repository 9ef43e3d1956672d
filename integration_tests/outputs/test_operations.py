"""identity_explain and identity_erase, and the repairs that they lead to."""

import re

import pytest
from harness.compare import columns_holding
from reference.values import md5

from outputs.rows import row

IDENTIFIERS = ("user_id", "email", "phone", "anonymous_id", "device_id")
HEADER = "action,alias_type,alias,other_alias_type,other_alias,alias_id"
HOSTILE = "x\"]; <b>'`{{ 1 }}`\\ %s\x1b[2J\nend"


ROWS = [
    row(1, user_id="ann", email="ann@x.test", anonymous_id="ann-phone"),
    row(2, user_id="ann", anonymous_id="laptop"),
    row(3, user_id="bob", anonymous_id="laptop"),
    row(4, user_id="null", anonymous_id="ann-phone"),
    row(5, email="ann@x.test", phone="555 010 0001"),
    row(6, user_id="cy", phone="5550100001"),
    row(1, user_id="42"),
    row(1, anonymous_id="42"),
    row(1, user_id="hostile", anonymous_id=HOSTILE),
    # Nobody is sighted on this screen, since no visitor there is identified.
    *(row(10 + n, anonymous_id=f"visitor-{n}", device_id="screen") for n in range(7)),
    *(row(20 + n, user_id=f"guest-{n}", anonymous_id="kiosk") for n in range(8)),
    *(row(n, user_id="logged-out", anonymous_id=f"bug-{n}") for n in range(12)),
    *(row(n, email=f"chain@x{n + end}.test", anonymous_id=f"hop-{n}") for n in range(30) for end in (0, 1)),
]


def start(project):
    project.create_table("visits", dict.fromkeys(IDENTIFIERS, "text") | {"seen": "timestamp"}, ROWS)
    source = {
        "name": "visits",
        "source": ["raw", "visits"],
        "identifiers": {name: name for name in IDENTIFIERS},
        "timestamp": "seen",
        "loaded_at": "seen",
        "traits": {"contact": "email"},
    }
    project.vars = {"identity_sources": [source], "identity_max_devices_per_alias": 10}


def output_of(project, name, **arguments):
    """What an operation prints, less dbt's opening lines."""
    output = project.operate(name, **arguments).output
    return re.sub(r"\A.*?Found \d+ models[^\n]*\n", "", output, flags=re.DOTALL)


def erase_rows(output):
    return [line for line in output.splitlines() if re.search("erase[,;]", line)]


@pytest.fixture(scope="module")
def built(new_project):
    project = new_project()
    start(project)
    project.build()
    return project


@pytest.fixture
def explain(built):
    return lambda alias, **arguments: output_of(built, "identity_explain", alias=alias, **arguments)


def test_an_alias_is_explained_with_its_person_windows_and_refusals(explain):
    text = explain(" Email: ANN@x.test ")
    for expected in [
        f"email:ann@x.test belongs to the identified person user_id:ann (merged_id {md5('user_id:ann')})",
        "Aliases (4)",
        "user_id:ann -- email:ann@x.test  (1 row of visits, 2024-01-01 01:00:00)",
        "Links that agree (1)",
        "Links refused (2)",
        "email:ann@x.test -- phone:5550100001  (1 row of visits, 2024-01-01 05:00:00; evidence: it has just",
        "and at most one has an email): it would fuse two accounts",
        "anonymous_id:laptop is crowded, and may use only its first link; "
        "anonymous_id:laptop is listed under user_id:ann",
        "user_id:null  (1 row): placeholder",
        "anonymous_id:laptop  after 2024-01-01 02:30:00 until 2200-01-01 00:00:00  user_id:bob",
    ]:
        assert expected in text
    assert explain(md5("email:ann@x.test")) == text


@pytest.mark.parametrize(
    ("alias", "expected"),
    [
        ("+555-010-0001", "phone:5550100001 is shared"),
        ("user_id:logged-out", "was rejected as too_common, so it joins nobody. It is on 12 rows of visits"),
        ("user_id:None", "was in no source at the last build. It would be rejected as placeholder."),
        (
            "42",
            "It names several aliases. Put its type in front, as TYPE:VALUE. Found as: anonymous_id, user_id",
        ),
        (42, "YAML changes a bare number"),
    ],
)
def test_each_way_of_naming_an_alias_gets_a_plain_answer(explain, alias, expected):
    assert expected in explain(alias, check=False)


def test_a_kiosk_is_cut_to_the_limit_and_says_so(explain):
    text = explain("anonymous_id:kiosk", limit=3)
    assert re.search(r"Links refused \(7\)\n(  user_id:guest.*\n){3}  \.\.\. and 4 more", text)
    assert re.search(r"Windows .* \(8\)\n(  anonymous_id:kiosk.*guest-[567]\n){3}  \.\.\. and 5 more", text)


def test_a_long_chain_is_shown_in_order_by_its_two_ends(explain):
    text = explain("chain@x30.test", other="chain@x0.test", limit=4)
    assert "They are one person, joined by 60 links:" in text
    assert re.findall(r"(\d+)\. \w+:(\S+) -- \w+:(\S+)", text) == [
        ("1", "chain@x30.test", "hop-29"),
        ("2", "hop-29", "chain@x29.test"),
        ("59", "chain@x1.test", "hop-0"),
        ("60", "hop-0", "chain@x0.test"),
    ]
    assert "... 56 more" in text
    assert text.endswith("add to the overrides:\n  unlink,email,chain@x30.test,anonymous_id,hop-29\n")
    refusal = explain("chain@x30.test", other="chain@x0.test", search_limit=10, check=False)
    assert "search_limit is 10. The two are one person" in refusal


@pytest.mark.parametrize(
    ("alias", "other", "expected"),
    [
        ("ann", "cy", ["Each has an account", "Nearest links (1)", "it would fuse two accounts"]),
        ("bug-1", "bug-2", ["Nearest links (2)", "user_id:logged-out is too common"]),
        ("bob", "bug-2", ["No link joins them"]),
    ],
)
def test_two_people_are_told_why_they_are_apart(explain, alias, other, expected):
    text = explain(alias, other=other)
    assert [part for part in ["They are apart", *expected] if part not in text] == []


def test_a_value_stays_text_in_sql_the_terminal_and_mermaid(explain):
    text = explain(f"anonymous_id:{HOSTILE}")
    assert f"anonymous_id:{HOSTILE!r} belongs to the identified person user_id:hostile" in text
    assert "\x1b" not in text

    first, node, *rest = explain(f"anonymous_id:{HOSTILE}", format="mermaid").splitlines()
    label = re.fullmatch(r'  n0\["anonymous_id<br/>((?:[\w ]|#\d+;)+)"\]', node)[1]
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == repr(HOSTILE)
    assert [first, *rest] == [
        "flowchart LR",
        '  n1["user_id<br/>hostile"]',
        '  n1 ---|"visits"| n0',
        "  style n0 stroke-width:4px",
    ]


@pytest.mark.parametrize(
    ("alias", "erased"),
    [
        ("ann", ["user_id:ann", "email:ann@x.test", "anonymous_id:ann-phone"]),
        ("visitor-0", ["anonymous_id:visitor-0"]),
    ],
)
def test_erase_prints_a_persons_ids_but_not_what_they_share(built, alias, erased):
    output = output_of(built, "identity_erase", alias=alias)
    assert HEADER in output
    assert erase_rows(output) == [f"erase,{name.split(':')[0]},,,,{md5(name)},visits" for name in erased]
    assert len(re.findall(r"^left_out,\w+,,,,[0-9a-f]{32},visits$", output, re.MULTILINE)) == 1
    assert alias not in output


@pytest.mark.parametrize(
    ("alias", "expected"),
    [("laptop", "several people share that alias"), ("user_id:anne", "no source had that alias")],
)
def test_erase_does_not_guess_who_is_meant(built, alias, expected):
    output = output_of(built, "identity_erase", alias=alias, check=False)
    assert expected in output
    assert erase_rows(output) == []


def test_the_printed_rows_erase_a_person_from_every_table(project):
    start(project)
    columns = ("alias_id", "action", "alias_type", "alias", "note")
    config = {"+column_types": dict.fromkeys(columns, "text"), "+delimiter": ";"}
    project.config = {"seeds": {"consumer": config}}
    project.vars["identity_overrides"] = "overrides"
    seed = ";".join(columns) + f"\n{md5('anonymous_id:hop-1')};erase;;;\n"
    project.write("seeds/overrides.csv", seed)
    assert "Run `dbt build" in output_of(project, "identity_explain", alias="ann", check=False)
    project.build()
    chain = output_of(project, "identity_explain", alias="chain@x0.test", other="chain@x3.test")
    assert "3. a link of an erased alias\n  4. a link of an erased alias\n  5. email:chain@x2.test" in chain
    assert "  unlink;email;chain@x" in chain

    printed = erase_rows(output_of(project, "identity_erase", alias="ann"))
    project.write("seeds/overrides.csv", seed + "\n".join(printed))
    project.build()
    assert len(printed) == 3
    assert columns_holding(project, ["ann@x.test", "ann-phone", *(line[:32] for line in printed)]) == set()
    assert "erased:" not in str(project.rows("identity__links") + project.rows("identity__persons"))
    assert "That alias was erased." in output_of(project, "identity_explain", alias="ann")
    assert "erased already" in output_of(project, "identity_erase", alias=md5("user_id:ann"))
