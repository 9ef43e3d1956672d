version: 2

seeds:
  - name: identity__placeholders
    description: >
      Values that trackers, shops and tills write when they have none. Any run of zeros and dashes counts as well.
      Add your own with `identity_blocked_values`.
    config:
      enabled: "{{ true if var('identity_sources', none) else false }}"
    columns:
      - name: placeholder
        description: In lower case, and in backticks so that dbt does not load `null` as a null.
      - name: part
        description: >
          `value` matches a whole value, `mailbox` and `domain` an email's parts before and after the `@`, and `phone` a
          phone's digits with or without a country code. `hash` is the MD5, SHA-1 or SHA-256 of a value or phone.
          A `relay` is no placeholder, but a domain that takes no marketing; its `*` stands for the start or the ending.
          `unread` is a mailbox less its punctuation. A `role` is a mailbox that many people have, and a `neutral` word spells nobody's name.

  - name: identity__nicknames
    description: Common first names, mostly English, with their nicknames and other spellings.
    config:
      enabled: "{{ true if (var('identity_sources', none) or []) | selectattr('match') | list else false }}"
    columns:
      - name: name
        description: In lower case, with no accents.
      - name: other_forms
        description: With a space between each two. Any two forms of one name agree.

  - name: identity__match_words
    description: What matching knows of titles, names, streets and stand-ins.
    config:
      enabled: "{{ true if (var('identity_sources', none) or []) | selectattr('match') | list else false }}"
    columns:
      - {name: kind, description: What the words are.}
      - {name: meaning, description: "The word that they stand for, or where they count. For a `surname_ending`, a man's, of which the words are a woman's."}
      - {name: words, description: "In lower case with no accents, with a space between each two, and `_` for a space inside one."}

  - name: identity__free_mailboxes
    description: The domains of free mailboxes, home internet providers and forwarding services, which name no company.
    config:
      enabled: &has_companies >-
        {{ true if var('identity_sources', none) and (
          var('identity_companies', false) | string | lower == 'true'
          or var('identity_sources') | selectattr('company') | list
          or var('identity_sources') | selectattr('customers', 'eq', 'companies') | list
          or var('identity_sources') | selectattr('preset', 'in', ['hubspot_companies', 'rudderstack_groups', 'salesforce_accounts', 'segment_groups']) | list
        ) else false }}
    columns:
      - name: domain
        description: In lower case. `yahoo.*` stands for that name under any ending.

  - name: identity__domain_rules
    description: What else is known of domains.
    config:
      enabled: *has_companies
    columns:
      - name: kind
        description: >
          Under a `suffix`, each name has another owner. A page on a `site` is no company's domain. An `alumni` host gives mail to former students.
      - name: domain
        description: In lower case. The suffix `co.*` stands for that name under any country, and `alumni.*` for that host of any domain.
