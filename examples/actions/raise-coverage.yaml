name: local/raise-coverage
description: "Raise the test coverage of ${package} to ${target}%"
long_description: |
  Adds tests for the least covered code first. Behaviour is described as it
  is today: a bug that turns up is reported, and left for another plan.
strategy_actor: local/planner
execution_actor: local/coder
review_actor: local/reviewer
definition_of_done: |
  Line coverage of ${package} is at least ${target}%.
  The whole suite passes three times in a row.
automation_profile: supervised
arguments:
  - name: package
    type: string
    required: true
    description: "The package to test, such as billing.invoices"
    validation_pattern: '^[a-z_]+(\.[a-z_]+)*$'
  - name: target
    type: integer
    description: "The line coverage to reach, in percent"
    default: 80
    min_value: 1
    max_value: 100
invariants:
  - "Only test files change"
  - "No test is skipped or deleted"
