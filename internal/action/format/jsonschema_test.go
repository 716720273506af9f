package format_test

import (
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

func TestJSONSchema(t *testing.T) {
	compiled, err := jsonschema.CompileString("action.schema.json", format.JSONSchema())
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		return compiled.Validate(loader.Data(yamltree.Parse(text+marked.Rest(text)).Root, nil))
	}
	good := append(marked.Examples(t),
		"strategyActor: local/s\nreadOnly: 'yes'\narguments: [{name: größe, minValue: 1, default: [a]}]\n",
		"name: local/${NAME}\nstate: ${STATE}\nreusable: ${REUSE}\nreview_actor:\ninputs_schema:\n")
	for _, text := range good {
		if err := validate(text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	for _, text := range []string{
		"name: Deploy\n", "state: draft\n", "owner: me\n", "description: ' '\n", "review_actor: a\n", "invariants: [1]\n",
		"arguments: [{name: a, type: number}]\n", "arguments: [{name: a-b}]\n", "arguments: [{name: a, min: 1}]\n", "arguments: [{}]\n",
	} {
		if validate(text) == nil {
			t.Errorf("it takes %q", text)
		}
	}
	if compiled.Validate(map[string]any{"name": "a/b", "description": "c", "strategyActor": "a/b", "execution_actor": "a/b"}) == nil {
		t.Error("it takes an action with no definition of done")
	}
}
