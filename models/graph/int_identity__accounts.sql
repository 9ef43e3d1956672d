-- One row for each account that was merged into another, found by the same rounds as int_identity__walks.
-- They are settled first, because whether an alias is crowded depends on how many accounts it really has.
-- depends_on: {{ identity_resolution._ref('int_identity__account_links') }}
{{ config(
    enabled=identity_resolution._settings().has_merges,
    meta={'identity_rounds_over': 'int_identity__account_links'},
) }}
{{ identity_resolution._first_walk() }}
