version: 2

models:
  - name: identity__accuracy
    description: >
      One row for each rule that guesses, with how often it is right where your accounts tell the truth.
      It is built with `identity_accuracy: true`.
    columns:
      - {name: rule, description: "A kind of bridging evidence, `match` or `time_window`."}
      - {name: band, description: "For `match`, a range of scores."}
      - name: cases
        description: >
          The times that the rule would have given an answer without the accounts, and that they can check. For evidence, these are two sides
          with an account of one type each. For `match`, they also have no email in common. For `time_window`, a case is an account holder's
          first visit to a shared alias on a hidden day: the 4th, 8th, 12th and so on of a month.
      - {name: right_cases, description: Those in which they agree with it.}
      - {name: right_pct, description: "Their share, from 0 to 100. Null with no cases."}
      - {name: low_pct, description: The low end of its 95% Wilson interval.}
      - {name: high_pct, description: The high end.}

  - name: int_identity__blind_cores
    description: One row for each node that would be joined to another with no account and no connector.

  - name: int_identity__blind_links
    description: One row for each link that would be left if nobody had signed in.

  - name: int_identity__blind_pass_links
    description: The blind links that have no connector, from both ends.

  - name: int_identity__evidence_cases
    description: One row for each two blind cores that evidence would join, and of which accounts say whether they are one person.

  - name: int_identity__known_people
    description: One row for each node whose account is known without any guess.

  - name: int_identity__match_cases
    description: One row for each two nodes that a match would join, and of which accounts say whether they are one person.

  - name: int_identity__window_cases
    description: One row for each hidden day on which an account holder used a shared alias, with whether the windows name them.
