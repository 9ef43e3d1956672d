version: 2

models:
  - name: int_identity__sets
    description: >
      One row for each distinct combination of identifier values in a source. It has one slot of four columns for
      each identifier, strongest first; the first slot is described here. Stored between runs.
    columns:
      - {name: source_name, description: The source's name in `identity_sources`.}
      - {name: set_key, description: A 64-bit hash of the source's name and the raw values.}
      - {name: can_link, description: Whether its rows meet `link_where`.}
      - {name: row_count, description: Source rows with these values.}
      - {name: first_seen_at, description: "Their earliest known time, in UTC."}
      - {name: last_seen_at, description: "Their latest known time, in UTC."}
      - {name: settled_count, description: How many of the rows will not be read again.}
      - {name: settled_first_at, description: The earliest known time of those.}
      - {name: settled_last_at, description: The latest known time of those.}
      - {name: _loaded_at, description: The newest `loaded_at` among the rows last read.}
      - {name: strength_1, description: "The alias type, as its place in the order of strength. 0 is the account."}
      - {name: alias_1, description: The cleaned value.}
      - {name: status_1, description: "`placeholder`, `blocked` or `malformed` if rejected; `allowed`; `erased`; else null."}
      - {name: alias_key_1, description: A 64-bit hash of the type and value. Null unless the value is usable.}

  - name: int_identity__set_times
    description: One row for each source row that could be a sighting. Stored between runs.
    columns:
      - {name: source_name, description: The source's name in `identity_sources`.}
      - {name: set_key, description: The row's set.}
      - {name: seen_at, description: "The row's time, in UTC."}
      - {name: _loaded_at, description: "The row's `loaded_at`, in UTC."}

  - name: int_identity__listed_values
    description: One row for each blocked, allowed or erased value. Built only where there are any such settings.
    columns:
      - {name: action, description: "`block`, `allow` or `erase`."}
      - {name: entry, description: "A hash of the value, or the stand-in of an erased alias."}

  - name: int_identity__override_links
    description: >
      One row for each pair that `identity_overrides` links or unlinks, with two slots as in `int_identity__sets`.
    columns:
      - {name: action, description: "`link` or `unlink`."}
