version: 2

models:
  - name: identity__households
    description: >
      One row for each home that is somebody's latest address. It is built where a source's `match` has `street`, and
      `identity__persons` then has `household_id`.
    columns:
      - {name: household_id, description: "The MD5 of the folded address, so it is the same after a rebuild."}
      - {name: person_count, description: The people who live there.}

  - name: identity__companies
    description: >
      One row for each company. It is built where a source has `company` or `identity_companies` is true, and
      `identity__persons` then has `company_id`.
    columns:
      - {name: company_id, description: "The MD5 of `company_type:company`, so it is the same after a rebuild."}
      - {name: company_type, description: "`company` for a source's id, with any namespace in front, or `domain`."}
      - {name: company, description: "That id, or the domain of a work email."}
      - {name: person_count, description: The people who work there.}

  - name: int_identity__employees
    description: >
      One row for each person at a company: that of their latest row with a `company`, or else of their latest work email.

  - name: int_identity__residents
    description: >
      One row for each person in a household: those whose latest address is one home.
