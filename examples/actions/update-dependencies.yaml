name: local/update-dependencies
description: "Update dependencies up to the next ${level} version"
strategy_actor: local/planner
execution_actor: local/coder
estimation_actor: local/estimator
apply_actor: local/merger
definition_of_done: |
  Every dependency except ${hold} is at its newest ${level} version.
  The lock file is regenerated, and the build and the tests pass.
automation_profile: cautious
arguments:
  - name: level
    description: "How large a step is allowed"
    default: minor
    validation_pattern: '^(patch|minor|major)$'
  - name: hold
    type: list
    description: "Dependencies to leave as they are"
    default: []
  - name: separate_commits
    type: boolean
    description: "Make one commit for each dependency"
    default: true
invariants:
  - "No dependency is added or removed"
  - "No licence changes"
