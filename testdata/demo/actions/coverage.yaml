name: local/raise-coverage
description: Raise coverage to ${targt}%
strategy_actor: local/planner
execution_actor: local/coder
definition_of_done: Every test passes.
arguments:
  - name: target
    type: integer
    required: true
