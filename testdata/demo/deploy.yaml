name: ops/deploy
description: Deploy ${service} to production
strategy_actor: local/planner
execution_actor: local/coder
readOnly: false
arguments:
  - name: service
    required: true
definition_of_done: |
  ${servce} passes its health checks
