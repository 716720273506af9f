name: ops/cleanup
description: Find stale branches in ${repository}
strategy_actor: local/planner
execution_actor: local/coder
definition_of_done: Every stale branch is dealt with. Its author has agreed.
read_only: true
arguments:
  - name: repository
    default: app
