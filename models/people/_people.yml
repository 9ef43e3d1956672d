version: 2

models:
  - name: identity__persons
    description: >
      One row for each `merged_id` of `identity__user_aliases`. After the columns below come, where they are set,
      `household_id`, `company_id`, a column for each trait, and `person_id`, which is the existing id that they keep or else `merged_id`.
      A trait's ties go to the source listed first or, for `most_frequent` and `source_order`, to the newest row, and lastly to the lowest value.
      Rows of unknown time come last. A trait keeps its type, or is text if the sources disagree.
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
      - name: updated_at
        description: >
          When the run started that found them new, or last changed their aliases, traits, contact points, household, company or `person_id`, in UTC.
          A later `last_seen_at` does not move it.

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
          or `retired` (none of its aliases is in use). A lone device that leaves the sources is not logged.
      - {name: old_merged_id, description: The id that the aliases had.}
      - {name: new_merged_id, description: The id that they got. Null if `retired`.}
      - {name: was_identified, description: Whether the old person was identified. False when a visitor first signs in.}
      - name: joins_known_people
        description: >
          True if an identified person was `merged` with another, and false if one only gained a stronger alias, or
          for any other change. Null where a change from before release 0.3 cannot tell.
      - {name: alias_count, description: How many aliases made this move.}

  - name: int_identity__id_history
    description: A log of whose each alias was, from which run to which, and of each change of id.

  - name: int_identity__person_updates
    description: >
      One row for each person in the history of ids, with a digest of what a sync sends: their aliases, traits, contact points,
      household, company and existing id.

  - name: int_identity__traits
    description: One row for each person with a trait, holding the value that each trait's policy picks.
