-- One row for each account that was merged into another. They are settled first, because whether a node is
-- crowded depends on how many accounts it really has.
{{ config(**identity_resolution._config('work', enabled=identity_resolution._settings().has_merges)) }}
{{ identity_resolution._rounds('int_identity__account_links') }}
