"""Link graphs whose people are known by construction.

Each makes tables in a DuckDB connection: `links`, a source as a user would have it; the same as `nodes` and
`edges`, for the textbook walk; and `truth` (id, person). It returns the source's `identifiers`. An id is
one digit for the type and then the value, so that the peers' ids are hardly longer than ours.
"""

import numpy as np
import pyarrow as pa

FIVE_TYPES = ["user_id", "email", "hubspot_contact_id", "stripe_customer_id", "anonymous_id"]
YEAR_S = 365 * 86400


def people(connection, links, seed, *, five_types, long_ids, mean_size=5):
    """People of 2 to 45 aliases, each a random tree with a tenth more links.

    With five types, one account's device in 50 is later seen with another account.
    """
    random = np.random.default_rng(seed)
    sizes = np.minimum(1 + random.geometric(1 / (mean_size - 1), int(links / 1.1 / (mean_size - 1))), 45)
    person = np.repeat(np.arange(len(sizes)), sizes)
    first = np.repeat(np.cumsum(sizes) - sizes, sizes)
    alias = np.arange(len(person))

    kind, parents = np.full(len(alias), 4), alias - first
    if five_types:
        kind = random.choice(5, len(alias), p=[0, 0.1, 0.1, 0.1, 0.7])
        kind[alias == first] = 0
        ranked = np.sort(person * 5 + kind)
        kind, parents = ranked % 5, np.searchsorted(ranked, ranked) - first
        # A quarter have no account. Their first alias is an email, so they must have no other.
        kind[(alias == first) & (person % 4 == 0) & ~np.isin(person, person[kind == 1])] = 1

    children = alias[parents > 0]
    weaker = np.concatenate([children, random.choice(children, len(children) // 10)])
    stronger = first[weaker] + random.integers(parents[weaker])
    seconds = random.integers(YEAR_S, size=len(weaker))
    if five_types:
        own = weaker[(kind[weaker] == 4) & (kind[stronger] == 0)]
        shared = random.choice(own, len(own) // 50)
        weaker = np.concatenate([weaker, shared])
        stronger = np.concatenate([stronger, random.choice(alias[kind == 0], len(shared))])
        seconds = np.concatenate([seconds, np.full(len(shared), YEAR_S)])
    return _write(connection, random, person, kind, (stronger, weaker, seconds), long_ids)


def chain(connection, links, seed):
    """One person, linked end to end in time order: the deepest tree there is."""
    alias = np.arange(links + 1)
    pairs = (alias[:-1], alias[1:], alias[1:])
    return _write(connection, np.random.default_rng(seed), alias * 0, alias * 0 + 4, pairs, long_ids=True)


def hub(connection, links, seed):
    """One user_id on every device, within a month. It is rejected, so each device is a person."""
    alias = np.arange(links + 1)
    pairs = (alias[1:] * 0, alias[1:], alias[1:] % 86400)
    kind = np.where(alias == 0, 0, 4)
    identifiers = _write(connection, np.random.default_rng(seed), alias, kind, pairs, long_ids=True)
    connection.execute("delete from truth where id like '1%'")
    return identifiers


def _write(connection, random, person, kind, pairs, long_ids):
    # Ids and rows are shuffled, so that no order gives the answer away.
    number = random.permutation(len(person)) + 1
    shuffle = random.permutation(len(pairs[0]))
    stronger, weaker, seconds = (column[shuffle] for column in pairs)
    connection.register("aliases", pa.table({"number": number, "kind": kind, "person": person}))
    ends = {"a": number[stronger], "kind_a": kind[stronger], "b": number[weaker], "kind_b": kind[weaker]}
    connection.register("pairs", pa.table({**ends, "seconds": seconds}))
    text = "md5(number::varchar)" if long_ids else "number::varchar"
    connection.execute(f"""
        create temp macro spelled(number, kind) as {text} || if(kind = 1, '@example.test', '');
        create temp macro named(number, kind) as (kind + 1) || spelled(number, kind);
        create table truth as select named(number, kind) as id, person from aliases
    """)
    if kind.min() == kind.max():
        identifiers = {"anonymous_id": ["a", "b"]}
        columns = ["spelled(a, 4) as a", "spelled(b, 4) as b"]
    else:
        identifiers = {FIVE_TYPES[k]: FIVE_TYPES[k] for k in np.unique(kind)}
        columns = [
            f"spelled(case {k} when kind_a then a when kind_b then b end, {k}) as {FIVE_TYPES[k]}"
            for k in np.unique(kind)
        ]
    connection.execute(f"""
        create table links as
        select {", ".join(columns)}, timestamp '2025-01-01' + to_seconds(seconds) as seen_at from pairs;
        create table edges as select named(a, kind_a) as id_l, named(b, kind_b) as id_r from pairs;
        create table nodes as select named(number, kind) as id from aliases
    """)
    return identifiers
