package compat

import (
	"gopkg.in/yaml.v3"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/schema"
)

// Change is a concern between two typed actions.
type Change struct {
	Kind Risk
	Concern
}

// Compare returns the concerns of [Actions] for two typed actions.
func Compare(before, after *schema.Action) (changes []Change) {
	for _, edit := range Actions(fileOf(before), fileOf(after)) {
		for _, concern := range edit.Concerns {
			changes = append(changes, Change{concern.Risk, concern})
		}
	}
	return changes
}

func fileOf(a *schema.Action) *loader.File {
	keys := map[string]any{
		"description": a.Description, "definition_of_done": a.DefinitionOfDone, "execution_actor": a.ExecutionActor,
		"reusable": a.Reusable, "read_only": a.ReadOnly, "state": a.State, "invariants": a.Invariants,
		"arguments": each(a.Arguments, func(a schema.Argument) any {
			return map[string]any{
				"name": a.Name, "type": a.Type, "required": a.Required, "description": a.Description, "default": a.Default,
				"validation_pattern": a.ValidationPattern, "min_value": a.MinValue, "max_value": a.MaxValue,
			}
		}),
		"automation_profile": a.AutomationProfile,
	}
	for key, actor := range map[string]string{"review_actor": a.ReviewActor, "invariant_actor": a.InvariantActor} {
		if actor != "" {
			keys[key] = actor
		}
	}
	if a.InputsSchema != nil {
		keys["inputs_schema"] = a.InputsSchema
	}
	text, _ := yaml.Marshal(keys)
	return loader.Load(string(text), loader.Options{})
}
