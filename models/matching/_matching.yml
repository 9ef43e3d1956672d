version: 2

models:
  - name: int_identity__borrowed_names
    description: One row for each record whose name may be somebody else's, as on a gift order.

  - name: int_identity__chain_conflicts
    description: One row for each two examples of a chain that are of different people.

  - name: int_identity__chain_members
    description: One row for each record of a chain, with whether it is the example of those with its name and birth date.

  - name: int_identity__chain_sides
    description: One row for each node of a chain that would join two people who differ, with the side inside which it may still match.

  - name: int_identity__candidates
    description: One row for each pair of records that is worth comparing.

  - name: int_identity__chained_records
    description: One row for each node that likely pairs would join to another, with the root of its chain.

  - name: int_identity__comparisons
    description: One row for each pair of records whose score is above the threshold or, for the review, just under it, with each field's verdict.

  - name: int_identity__likely_links
    description: The likely pairs from both ends, so that the chains that they would make can be found before any is used.

  - name: int_identity__likely_pairs
    description: >
      One row for each pair of records that scored well and is no near miss, such as twins or flatmates, and for each pair that a
      source scored well.

  - name: int_identity__match_evidence
    description: One row for each match, with what each field gave to it, as text.

  - name: int_identity__match_links
    description: The matches between the people that exact links gave, from both ends.

  - name: int_identity__match_pairs
    description: One row for each match and each of its two sources, with the stronger node first.

  - name: int_identity__matched_people
    description: One row for each node that was joined to another, once the matches are taken after all exact links.

  - name: int_identity__matches
    description: One row for each two nodes that match, with their best pair of records.

  - name: int_identity__name_verdicts
    description: One row for each two cores on one connector that both have names, with whether those agree or disagree.

  - name: int_identity__records
    description: >
      One row for each record: what a source says of a node.

  - name: int_identity__weights
    description: >
      One row for each record that has a name, with what each of its values is worth: the rarer among the records, the more.
