name: data/backfill-table
description: "Backfill ${table} in ${WAREHOUSE}"
strategy_actor: local/planner
execution_actor: data/operator
invariant_actor: local/arbiter
definition_of_done: |
  Every requested partition of ${table} has been rebuilt.
  Row counts differ from the source by less than ${tolerance}%.
reusable: false
arguments:
  - name: table
    required: true
  - name: tolerance
    type: float
    default: 0.5
    min_value: 0
invariants:
  - "Source tables are never written to"
inputs_schema:
  type: object
  required: [partitions]
  properties:
    partitions:
      type: array
      minItems: 1
      items:
        type: object
        required: [day]
        properties:
          day:
            type: string
          region:
            enum: [eu, us, apac]
