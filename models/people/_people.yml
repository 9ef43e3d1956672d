version: 2

models:
  - name: identity__links
    description: >
      One row for each two aliases that were seen together or that an override links. Links of erased aliases are
      left out.
    columns:
      - {name: alias_id, description: "The stronger alias or, within one type, the lower."}
      - {name: alias_type, description: Its type.}
      - {name: alias, description: Its cleaned value.}
      - {name: other_alias_id, description: The other alias.}
      - {name: other_alias_type, description: Its type.}
      - {name: other_alias, description: Its cleaned value.}
      - {name: is_used, description: Whether this link joined two groups of aliases. One path of used links joins any two aliases of a person.}
      - name: outcome
        description: >
          `used`; `redundant` (its ends were one person already); `different_accounts` (it would have fused two);
          `crowded` (it is not the first link of a crowded end); `too_common` (an end was rejected); or `unlinked`.
      - {name: cause_alias_id, description: "The end that is crowded or too common, where that is the outcome."}
      - {name: is_override, description: Whether an override links the two.}
      - {name: row_count, description: Source rows that give the link.}
      - {name: sources, description: "Their sources' names, sorted and joined by commas. Null if only an override gives it."}
      - {name: first_seen_at, description: "The earliest known time of those rows, in UTC."}
      - {name: last_seen_at, description: "Their latest known time, in UTC."}
      - {name: _alias_key, description: Bookkeeping. It differs between warehouses.}
      - {name: _other_alias_key, description: Bookkeeping. It differs between warehouses.}
      - {name: _link_order, description: Bookkeeping. The links were taken in this order.}

  - name: identity__persons
    description: One row for each `merged_id` of `identity__user_aliases`. A column for each trait follows the ones below.
    columns:
      - {name: merged_id, description: The person.}
      - {name: canonical_alias, description: "Their alias of the strongest type, then the first seen, then the lowest."}
      - {name: canonical_alias_type, description: The type of `canonical_alias`.}
      - {name: account_id, description: "Their account, if they have one."}
      - {name: is_identified, description: Whether they have an alias that is not a device.}
      - {name: alias_count, description: Their rows in `identity__user_aliases`. A shared alias counts for one person only.}
      - {name: device_count, description: How many of those are devices.}
      - {name: shared_alias_count, description: How many of those are shared.}
      - {name: first_seen_at, description: "The earliest known time of their aliases that are not shared, in UTC."}
      - {name: last_seen_at, description: "The latest known time of those, in UTC."}
      - {name: _person_key, description: Bookkeeping. It can change at any run.}

  - name: identity__id_changes
    description: >
      One row for each run in which aliases left one `merged_id` for another. It starts empty, survives
      `--full-refresh`, and loses the rows that name an erased alias's id.
    columns:
      - {name: changed_at, description: "When the run that found the change started, in UTC."}
      - {name: change_date, description: The date of that in `identity_timezone`.}
      - name: change_type
        description: >
          `merged` (the old id's own alias joined the new person), `renamed` (that alias went out of use, and the
          person goes on under the new id), `split` (these aliases left, but the old id does not lead to the new one)
          or `retired` (none of its aliases is in use).
      - {name: old_merged_id, description: The id that the aliases had.}
      - {name: new_merged_id, description: The id that they got. Null if `retired`.}
      - {name: was_identified, description: Whether the old person was identified. False when a visitor first signs in.}
      - {name: alias_count, description: How many aliases made this move.}

  - name: int_identity__id_history
    description: >
      Whose each alias was at the last run, and every change of id so far. It cannot be rebuilt from the sources,
      so `--full-refresh` keeps it. Back it up, and do not drop it.
    columns:
      - {name: format_version, description: The layout of the row.}
      - {name: entry_type, description: "`alias` for one in use, `gone` for one that no longer is, or the type of a change."}
      - {name: alias_id, description: "The alias, or a change's old `merged_id`."}
      - {name: merged_id, description: "The person that it leads to, or a change's new `merged_id`."}
      - {name: is_identified, description: "Whether that person is identified, or a change's old person was."}
      - {name: is_personal, description: Whether the alias is neither shared nor crowded.}
      - {name: was_shared, description: "Whether the alias was shared at any run, so that its id may stand for several people."}
      - {name: alias_count, description: The aliases that a change moved.}
      - {name: changed_at, description: "When a change was found, in UTC."}

  - name: int_identity__trait_values
    description: >
      One row for each combination of a set and trait values, with the counts and times of `int_identity__sets`.
      Built only where a source has traits. Stored between runs.
    columns:
      - {name: source_name, description: The source's name in `identity_sources`.}
      - {name: set_key, description: The rows' set.}
      - {name: trait_1, description: "The first trait's value, and so on. Null if blank, or if the rows hold an erased alias."}

  - name: int_identity__traits
    description: One row for each person with a trait. Built only where a source has traits.
    columns:
      - {name: merged_id, description: The person.}
      - {name: trait_1, description: "The value that the first trait's policy picks, and so on."}
