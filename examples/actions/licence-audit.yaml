# Runs before each release.
name: compliance/licence-audit
description: "List the licence of everything that ships"
strategy_actor: local/planner
execution_actor: local/researcher
definition_of_done: >
  A table names each shipped dependency with its version and licence,
  and flags those whose licence is unknown or copyleft.
read_only: true
