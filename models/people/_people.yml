version: 2

models:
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
      - name: updated_at
        description: >
          When the run started that found them new, or last changed their aliases, traits or contact points, in UTC.
          A later `last_seen_at` does not move it.

  - name: identity__contact_points
    description: >
      One row for each email and phone of each person, with the consent given for that address. All spellings of an
      address are one row. It is built if a source has `consent`, or `identity_contact_points` is true.
    columns:
      - {name: merged_id, description: The person.}
      - {name: alias_id, description: "The alias, in its first spelling."}
      - {name: alias_type, description: Its type.}
      - {name: channel, description: "`email` or `phone`."}
      - name: address
        description: >
          An email as it was spelled with the latest choice, or a phone in E.164, such as `+12025550141`. Null for a
          phone whose country cannot be told. With `store: sha256`, it is the hash.
      - {name: consent, description: "The latest choice: `opted_in`, `opted_out`, or `unknown` if there is none."}
      - {name: consent_at, description: "When it was made, in UTC, if that is known."}
      - {name: consent_source, description: The source that has it.}
      - {name: is_usable, description: "Whether it is `opted_in`, has an `address`, and is not left over from an erased person."}
      - name: is_best
        description: >
          True for one usable address of each person and channel: one that is not shared, then the last seen, then
          the last to opt in.
      - {name: is_shared, description: Whether somebody else was seen with it too.}
      - {name: last_seen_at, description: "Its latest known time, in UTC."}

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
      - name: joins_known_people
        description: >
          True if an identified person was `merged` with another, and false if one only gained a stronger alias, or
          for any other change. Null where a change from before release 0.3 cannot tell.
      - {name: alias_count, description: How many aliases made this move.}

  - name: int_identity__close_matches
    description: >
      The rows of identity__review for matches just over the threshold, and for two people whose records nearly match: they are
      just under it, or above it with too little besides a name, or in a chain that was cut.

  - name: int_identity__contact_points
    description: One row for each email and phone node, with the latest choice made for its address.

  - name: int_identity__id_history
    description: A log of whose each alias was, from which run to which, and of each change of id.

  - name: int_identity__person_updates
    description: >
      One row for each person in the history of ids, with a digest of what a sync sends: their aliases, traits and contact points.

  - name: int_identity__traits
    description: One row for each person with a trait, holding the value that each trait's policy picks.
