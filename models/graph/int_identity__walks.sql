-- One row for each node that was joined to another: the root of its person, and the link that joined it.
--
-- Like each pass before it, it is built in rounds (macros/graph/rounds.sql) until no link remains:
--   hook      each cluster picks its first link, which makes a forest
--   walk      a recursive CTE carries each root down its tree (macros/dialect/walk.sql)
--   contract  the links are renamed by root, and those that can no longer be used are dropped
{{ config(**identity_resolution._config('work', enabled=identity_resolution._settings().has_connectors)) }}
{{ identity_resolution._rounds('int_identity__bidirectional', 'int_identity__bridged_people') }}
