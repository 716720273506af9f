import type { Texts } from "./files";

export interface Example {
  id: string;
  title: string;
  /** One line on what to look at or try. */
  hint: string;
  texts: Texts;
}

const callers = "# The files whose calls are checked.\ncallers: [run.sh]\n";

/** The first is what a new visitor sees. */
export const examples: [Example, ...Example[]] = [
  {
    id: "typos",
    title: "Three small mistakes",
    hint: "Point at a squiggle, or apply a fix from the list. Everything is checked again as you type.",
    texts: {
      action: `name: ops/deploy
description: Deploy \${service} to \${enviroment}
strategyActor: local/planner
execution_actor: local/coder
definition_of_done: All \${replicas} replicas pass the health check.
arguments:
  - name: service
    required: true
  - name: environment
    default: staging
  - name: replicas
    type: integer
    default: 2
    max_value: 20
`,
      script: `#!/bin/sh
agents plan use ops/deploy \\
  --arg service=billing \\
  --arg replicas=200
`,
      config: callers,
    },
  },
  {
    id: "refused",
    title: "What the loader refuses",
    hint: "An error means that CleverAgents would refuse the file. Fix each one, and the preview appears.",
    texts: {
      action: `name: data/backfill
description: Backfill \${table} for the last \${days} days
strategy_actor: local/planner
execution_actor: coder
definiton_of_done: Row counts match the source.
state: availible
arguments:
  - name: table
    required: true
  - name: days
    type: number
    default: 7
`,
      script: "#!/bin/sh\nagents plan use data/backfill \\\n  --arg table=orders\n",
      config: callers,
    },
  },
  {
    id: "yaml",
    title: "Loads, but says something else",
    hint: "This file loads and would pass a schema. The preview shows what the agent would really be told.",
    texts: {
      action: `name: support/triage
description: Triage the tickets in channel #support-eu
strategy_actor: local/planner
execution_actor: local/coder
arguments:
  - name: team
    required: true
    validation_pattern: "^\\b[a-z]+$"
definition_of_done: |
  Every ticket of {{ team }} has an owner.
  read_only: true
invariants:
  - Never close a ticket
    - Never write to a customer
`,
      script: "#!/bin/sh\nagents plan use support/triage \\\n  --arg team=billing\n",
      config: callers,
    },
  },
  {
    id: "calls",
    title: "Calls that would fail",
    hint: "Calls are checked against the action. Put the cursor on an argument and press F2 to rename it in both files.",
    texts: {
      action: `name: local/raise-coverage
description: Raise the coverage of \${package} to \${target}%
strategy_actor: local/planner
execution_actor: local/coder
definition_of_done: |
  \${package} has \${target}% line coverage.
  Every test passes.
arguments:
  - name: package
    description: The package to test
    required: true
    validation_pattern: ^[a-z_]+$
  - name: target
    description: Line coverage, in percent
    type: integer
    default: 80
    min_value: 1
    max_value: 100
`,
      script: `#!/bin/sh
agents plan use local/raise-coverage \\
  --arg pakage=billing
agents plan use local/raise-coverage \\
  --arg package=search --arg target=high
agents plan use local/raise-covrage
`,
      config: callers,
    },
  },
  {
    id: "policies",
    title: "Your team's own rules",
    hint: "A policy in the config is a rule of your own. Add read_only: true to the action, or edit the policy.",
    texts: {
      action: `name: ops/rotate-keys
description: Rotate the keys of \${service} in \${REGION}
strategy_actor: local/planner
execution_actor: local/coder
automation_profile: supervised
definition_of_done: No old key is accepted any more.
arguments:
  - name: service
    required: true
`,
      script: `#!/bin/sh
agents plan use ops/rotate-keys \\
  --arg service=billing \\
  --automation-profile full-auto
`,
      config: `callers: [run.sh]
env: {REGION: eu-west}
policies:
  reviewed-writes:
    when: {read_only: false}
    require:
      review_actor: {type: string}
  no-full-auto:
    require:
      automation_profile: supervised
`,
    },
  },
  {
    id: "empty",
    title: "Start from nothing",
    hint: "Paste an action, or press Ctrl+Space in the first editor and choose “action”.",
    texts: { action: "", script: "", config: callers },
  },
];
