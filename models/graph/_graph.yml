version: 2

models:
  - name: int_identity__account_links
    description: Each declared merge of two accounts of one type, from both ends.

  - name: int_identity__bidirectional
    description: The links of connectors, from both ends.

  - name: int_identity__bridge_links
    description: The links for which there is evidence, from both ends.

  - name: int_identity__bridged_people
    description: One row for each node that was joined to another, once the connectors with evidence have bridged their cores.

  - name: int_identity__contests
    description: One row for each connector that is linked to several cores, and each node that names one of those.

  - name: int_identity__crowded
    description: >
      One row for each node that may join a person but never bridge two, with the other end of the one link that it may use.

  - name: int_identity__edges
    description: >
      One row for each two nodes that were seen together, with the link's place in the order of merging: declared merges,
      overrides, then by the strength of each end, first seen, and the two values.

  - name: int_identity__evidence
    description: One row for each link by which a connector bridges two identified people, with the evidence that they are one.

  - name: int_identity__id_links
    description: The overrides and the links that have no connector, from both ends.

  - name: int_identity__joined_ids
    description: One row for each node that was joined to another without the help of a connector.

  - name: int_identity__members
    description: One row for each value of each set that the graph needs, with the set's count and times over all days.

  - name: int_identity__merged_accounts
    description: One row for each account that was merged into another.

  - name: int_identity__rejected_nodes
    description: One row for each node that is rejected for what it is linked to.

  - name: int_identity__usable_links
    description: >
      One row for each link that may join two nodes: an override, or the first link of each crowded end.

  - name: int_identity__walks
    description: >
      One row for each node that was joined to another: the root of its person, and the link that joined it.
