//go:build conformance

package actionlint_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/big"
	"os"
	"os/exec"
	"strconv"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/cleveragents/actionlint"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/schema"
)

var seed = flag.Int("seed", 1, "the seed of the generated files")

// TestTypedActionsEqualTheModels compares, field by field, every generated file that loads.
func TestTypedActionsEqualTheModels(t *testing.T) {
	generator := exec.Command("python3", "-B", "testdata/conformance/typed_cases.py", strconv.Itoa(*seed))
	generator.Stderr = os.Stderr
	output, err := generator.Output()
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for line := range bytes.Lines(output) {
		var c struct {
			Text   string
			Env    map[string]string
			Action map[string]any
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		count++
		action, err := actionlint.Load([]byte(c.Text), c.Env)
		if err != nil {
			t.Errorf("%q: %v", c.Text, err)
		} else if diff := gocmp.Diff(unsetIsEmpty(c.Action), plain(dump(action))); diff != "" {
			t.Errorf("%q (-model +ours):\n%s", c.Text, diff)
		}
	}
	if count < 1000 {
		t.Errorf("only %d files load", count)
	}
	t.Logf("%d actions compared", count)
}

// unsetIsEmpty writes the model's None as our "" in optional text.
func unsetIsEmpty(action map[string]any) any {
	fill := func(object map[string]any, keys format.Table) {
		for _, key := range keys {
			if object[key.Name] == nil && (key.Type == format.Text || key.Type == format.Namespaced) {
				object[key.Name] = ""
			}
		}
	}
	fill(action, format.ActionKeys)
	for _, argument := range action["arguments"].([]any) {
		fill(argument.(map[string]any), format.ArgumentKeys)
	}
	return action
}

func dump(a *schema.Action) map[string]any {
	arguments := []any{}
	for _, x := range a.Arguments {
		arguments = append(arguments, map[string]any{
			"name": x.Name, "type": string(x.Type), "required": x.Required, "description": x.Description, "default": x.Default,
			"validation_pattern": x.ValidationPattern, "min_value": x.MinValue, "max_value": x.MaxValue,
		})
	}
	return map[string]any{
		"schema_version": a.SchemaVersion, "name": a.Name.String(), "description": a.Description, "long_description": a.LongDescription,
		"strategy_actor": a.StrategyActor, "execution_actor": a.ExecutionActor, "estimation_actor": a.EstimationActor,
		"review_actor": a.ReviewActor, "apply_actor": a.ApplyActor, "invariant_actor": a.InvariantActor,
		"definition_of_done": a.DefinitionOfDone, "reusable": a.Reusable, "read_only": a.ReadOnly, "state": string(a.State),
		"automation_profile": a.AutomationProfile, "arguments": arguments, "invariants": a.Invariants, "inputs_schema": a.InputsSchema,
	}
}

// plain writes a value as typed_cases.py does.
func plain(value any) any {
	switch value := value.(type) {
	case int64, *big.Int:
		return "int " + python.Str(value)
	case float64:
		return "float " + python.Str(value)
	case *float64:
		if value == nil {
			return nil
		}
		return plain(*value)
	case []string:
		return plainItems(value)
	case []any:
		return plainItems(value)
	case map[string]any:
		if value == nil {
			return nil
		}
		entries := map[string]any{}
		for key, item := range value {
			entries[key] = plain(item)
		}
		return entries
	}
	return value
}

func plainItems[T any](items []T) []any {
	written := make([]any, len(items))
	for i, item := range items {
		written[i] = plain(item)
	}
	return written
}
