package format

import "slices"

// ActionKeys are the keys at the top of an action file.
var ActionKeys = Table{
	SchemaVersion, Name, Description, LongDescription,
	StrategyActor, ExecutionActor, EstimationActor, ReviewActor, ApplyActor, InvariantActor,
	DefinitionOfDone, Reusable, ReadOnly, State, AutomationProfile, Arguments, Invariants, InputsSchema,
}

// DomainKeys are refused at the top of a file, though the domain model has them.
var DomainKeys = Table{Tags, CreatedBy, SafetyProfile}

// The keys of an action.
var (
	SchemaVersion = &Key{
		Name: "schema_version", Alias: "schemaVersion", Type: Text, Default: `"1"`,
		Choices:  []Choice{{Value: "1", Help: "The only version so far."}},
		Synonyms: []string{"version", "api_version"},
		Help:     "The version of the file format. It is text, so it needs its quotes.",
		Example:  `schema_version: "1"`,
	}
	Name = &Key{
		Name: "name", Type: Namespaced, Required: true,
		Synonyms: []string{"namespaced_name", "id", "action_name"},
		Help:     "What `agents plan use` calls the action. Two actions cannot share a name.",
		Example:  "name: local/update-dependencies",
	}
	Description = &Key{
		Name: "description", Type: Text, Required: true, NonEmpty: true, Templated: true,
		Synonyms: []string{"desc", "summary", "title", "short_description"},
		Help: "One line that says what the action does. " +
			"`$name` and `${name}` are filled in from the arguments; `$$` is a dollar sign.",
		Example: "description: Raise test coverage to ${target}%",
	}
	LongDescription = &Key{
		Name: "long_description", Alias: "longDescription", Type: Text, Nullable: true, Default: "null",
		Synonyms: []string{"details", "long_desc", "documentation"},
		Help:     "Background of any length for the people who choose the action. Arguments are not filled in here.",
		Example:  "long_description: |\n  Adds tests for the least covered modules first.",
	}
	StrategyActor = &Key{
		Name: "strategy_actor", Alias: "strategyActor", Type: Namespaced, Required: true,
		Synonyms: []string{"strategy", "strategist", "planner", "strategize_actor"},
		Help:     "The actor that plans the work, in the Strategize phase.",
		Example:  "strategy_actor: local/planner",
	}
	ExecutionActor = &Key{
		Name: "execution_actor", Alias: "executionActor", Type: Namespaced, Required: true,
		Synonyms: []string{"execution", "executor", "execute_actor", "executor_actor"},
		Help:     "The actor that carries out the plan, in the Execute phase.",
		Example:  "execution_actor: local/coder",
	}
	EstimationActor = &Key{
		Name: "estimation_actor", Alias: "estimationActor", Type: Namespaced, Nullable: true, Default: "null",
		Synonyms: []string{"estimator", "estimate_actor"},
		Help:     "The actor that weighs cost and risk before the work starts.",
		Example:  "estimation_actor: local/estimator",
	}
	ReviewActor = &Key{
		Name: "review_actor", Alias: "reviewActor", Type: Namespaced, Nullable: true, Default: "null",
		Synonyms: []string{"reviewer", "reviewer_actor"},
		Help:     "The actor that looks over what the execution produced.",
		Example:  "review_actor: local/reviewer",
	}
	ApplyActor = &Key{
		Name: "apply_actor", Alias: "applyActor", Type: Namespaced, Nullable: true, Default: "null",
		Help:    "The actor that puts the result in place, in the Apply phase.",
		Example: "apply_actor: local/merger",
	}
	InvariantActor = &Key{
		Name: "invariant_actor", Alias: "invariantActor", Type: Namespaced, Nullable: true, Default: "null",
		Help:    "The actor that decides between invariants that contradict each other.",
		Example: "invariant_actor: local/arbiter",
	}
	DefinitionOfDone = &Key{
		Name: "definition_of_done", Alias: "definitionOfDone", Type: Text,
		Required: true, NonEmpty: true, Templated: true,
		Synonyms: []string{
			"done", "dod", "done_when", "acceptance_criteria", "success_criteria", "completion_criteria",
		},
		Help: "How an agent can tell that the work is finished, in terms that it can check. " +
			"`$name` and `${name}` are filled in from the arguments; `$$` is a dollar sign.",
		Example: "definition_of_done: |\n  Coverage is at least ${target}% and every test passes.",
	}
	Reusable = &Key{
		Name: "reusable", Type: Boolean, Default: "true",
		Help:    "Whether more than one plan can come from the action. With `false`, its first use archives it.",
		Example: "reusable: false",
	}
	ReadOnly = &Key{
		Name: "read_only", Alias: "readOnly", Type: Boolean, Default: "false",
		Help: "With `true`, the agents may only use tools that change nothing, " +
			"and a plan made from the action cannot be executed or applied.",
		Example: "read_only: true",
	}
	State = &Key{
		Name: "state", Type: Enum, Default: `"available"`,
		Choices: []Choice{
			{
				Value: "archived", Synonyms: []string{"disabled", "inactive", "deprecated", "retired"},
				Help: "Retired: no new plan can start from it.",
			},
			{
				Value: "available", Synonyms: []string{"active", "enabled", "ready", "published"},
				Help: "Plans can start from it.",
			},
		},
		Synonyms: []string{"status"},
		Help:     "Whether plans can start from the action. A file cannot be a draft.",
		Example:  "state: archived",
	}
	AutomationProfile = &Key{
		Name: "automation_profile", Alias: "automationProfile", Type: Text, Nullable: true, Default: "null",
		Choices: []Choice{
			{Value: "manual", Help: builtInProfile}, {Value: "review", Help: builtInProfile},
			{Value: "supervised", Help: builtInProfile}, {Value: "cautious", Help: builtInProfile},
			{Value: "trusted", Help: builtInProfile}, {Value: "auto", Help: builtInProfile},
			{Value: "ci", Help: builtInProfile}, {Value: "full-auto", Help: builtInProfile},
		},
		Synonyms: []string{"profile", "automation", "automation_level"},
		Help: "The automation profile that the action's plans start with: a built-in one, " +
			"or `namespace/name` for your own. It is looked up only when a plan starts.",
		Example: "automation_profile: supervised",
	}
	Arguments = &Key{
		Name: "arguments", Type: ArgumentList, Default: "[]",
		Synonyms: []string{"args", "params", "parameters", "inputs", "variables"},
		Help:     "The values that a user gives with `agents plan use --arg name=value`.",
		Example:  "arguments:\n  - name: target\n    type: integer\n    default: 80",
	}
	Invariants = &Key{
		Name: "invariants", Type: TextList, Default: "[]",
		Synonyms: []string{"constraints", "rules", "guardrails"},
		Help: "What must stay true throughout every plan made from the action. " +
			"Blank and repeated entries are dropped. Arguments are not filled in here.",
		Example: "invariants:\n  - The public API does not change",
	}
	InputsSchema = &Key{
		Name: "inputs_schema", Alias: "inputsSchema", Type: Mapping, Nullable: true, Default: "null",
		Synonyms: []string{"schema", "json_schema"},
		Help:     "A JSON Schema for inputs that are too structured for `arguments`.",
		Example:  "inputs_schema:\n  type: object\n  properties:\n    regions: {type: array, items: {type: string}}",
	}
)

// The keys that only the domain model has.
var (
	Tags          = &Key{Name: "tags", Type: TextList}
	CreatedBy     = &Key{Name: "created_by", Type: Text, Nullable: true}
	SafetyProfile = &Key{Name: "safety_profile"}
)

const builtInProfile = "A built-in automation profile."

// TypedKeys are the top-level keys whose values have a known type, those of the domain model included.
var TypedKeys = slices.Concat(ActionKeys, Table{Tags, CreatedBy})
