-- One row for each alias that was joined to another: the root of its person, and the link that joined it.
--
-- It is built in rounds (macros/graph/rounds.sql), each far smaller than the last, until no link remains:
--   hook      every cluster without an account picks its first link, which makes a forest
--   walk      a recursive CTE carries each root down its tree (macros/dialect/walk.sql)
--   contract  the links are renamed by root, and those inside a cluster or between accounts are dropped
-- The SQL of this model is the first round's walk. The materialization runs the loop around it.
-- depends_on: {{ identity_resolution._ref('int_identity__bidirectional') }}
{{ config(
    enabled=identity_resolution._settings().is_on,
    meta={'identity_rounds_over': 'int_identity__bidirectional'},
) }}
{{ identity_resolution._first_walk() }}
