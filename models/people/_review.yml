version: 2

models:
  - name: identity__review
    description: >
      One row for each case that somebody should look at: two sides that were merged, or left apart. A `same` or `different`
      override on the two sides clears it. It is built only with `identity_review: true`.
    columns:
      - name: reason
        description: >
          `names_disagree` (the trait `first_name` has different initials), `weak_link` (one device or phone joined two people),
          `many_emails` (four or more), `shared_email` (two accounts of one type have it, and were kept apart), `weak_match` (at most 3 over
          the threshold) or `near_match` (up to 2 under it, or refused by another rule). Of several, the most doubtful.
      - {name: doubt, description: "From 1 to 100. Look at the highest first. It is an order, not a probability."}
      - {name: merged_id, description: The person.}
      - {name: other_merged_id, description: "The second person, where two were left apart."}
      - {name: detail, description: "The reason as a sentence, with no identifier in it."}
      - {name: side_type, description: The type of `side_alias`.}
      - {name: side_alias, description: The alias that stands for one side.}
      - {name: side_id, description: Its `alias_id`.}
      - {name: other_side_type, description: The type of `other_side_alias`.}
      - {name: other_side_alias, description: The alias that stands for the other side.}
      - {name: other_side_id, description: Its `alias_id`.}
      - {name: via_type, description: The type of `via_alias`.}
      - {name: via_alias, description: "The device, phone or other alias that both sides have, if one is known."}
      - {name: via_id, description: Its `alias_id`.}
      - {name: side_name, description: "The first name on the rows of `side_alias`, if they agree on its initial."}
      - {name: other_side_name, description: The same for `other_side_alias`.}
      - {name: first_names, description: "For `names_disagree`, two of the names."}
      - {name: evidence, description: "Why the device or phone bridged them, as in `identity__links`, or how each field of a match compared."}
      - {name: score, description: A match's score.}
      - name: action
        description: "The `unlink`, `block` or `link` of an override that would reverse it. Null, like the next four, if no one row is known to do it."
      - {name: alias_type, description: The type of `alias`.}
      - {name: alias, description: The override's first value.}
      - {name: other_alias_type, description: The type of `other_alias`.}
      - {name: other_alias, description: The override's second value. Null for `block`.}

  - name: int_identity__close_matches
    description: >
      The rows of identity__review for matches just over the threshold, and for two people whose records nearly match: they are
      just under it, or above it with too little besides a name, or in a chain that was cut.

  - name: int_identity__first_names
    description: One row for each person, each initial of their first names, and each node on the rows that have it.

  - name: int_identity__odd_people
    description: One case of the review for each person with first names that disagree, and for each with many emails.

  - name: int_identity__weak_links
    description: One case of the review for each link by which a device or phone joined another person to its first.
