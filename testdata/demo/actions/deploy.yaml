name: local/deploy
strategyActor: local/planner
execution_actor: coder
description: Deploy the site to ${enviroment}
definition_of_done: The health check passes.
arguments:
  - name: environment
    required: true
