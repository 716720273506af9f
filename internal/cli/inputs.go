package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// invalidInputs is not in the list of rules: its findings are in a file of inputs, not in an action.
var invalidInputs = &lint.Rule{
	ID: "invalid-inputs", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "The file given to `render --inputs` does not parse, or does not fit the action's `inputs_schema`",
		Why:     "Only `render` reports it, and no config or comment turns it off.",
	},
}

// checkInputs validates the document at path, if there is one, against the action's inputs_schema.
func (a *app) checkInputs(action *loaded, path string) (*lint.Result, error) {
	result := &lint.Result{Path: path}
	if path == "" {
		return result, nil
	}
	var err error
	if path == stdinArgument {
		result.Path = discover.Stdin
		result.Text, err = view.ReadAll(a.stdin)
	} else {
		result.Text, err = view.Read(disk.View, path)
	}
	if err != nil {
		return nil, fileError(path, err)
	}
	inputsSchema := action.file.Top.Loaded(format.InputsSchema)
	if inputsSchema == nil {
		return nil, fmt.Errorf("%s has no inputs_schema to check %s against. Leave --inputs out", action.Name, path)
	}
	inputs := loader.File{YAML: parseInputs(path, result.Text)}
	problems, err := inputProblems(inputschema.Read(inputsSchema.Node, action.file.Expand, nil), inputs.YAML)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be checked against the inputs_schema of %s: %w", path, action.path, err)
	}
	shown := func(text string) string { return action.line(inputs.Mask(text)) }
	for _, problem := range problems {
		result.Diagnostics = append(result.Diagnostics, lint.Diagnostic{
			Rule: invalidInputs, Severity: lint.Error,
			Problem: lint.Problem{Span: problem.Span, Cause: shown(problem.Cause), Help: shown(problem.Help)},
		})
	}
	return result, nil
}

// parseInputs reads a .json file as strict JSON, and any other as JSON if it is valid JSON, or else as YAML.
func parseInputs(path, text string) *yamltree.Document {
	if strings.EqualFold(filepath.Ext(path), ".json") || json.Valid([]byte(strings.TrimPrefix(text, source.BOM))) {
		return yamltree.ParseJSON(text)
	}
	return yamltree.Parse(text)
}

func inputProblems(inputsSchema *inputschema.Schema, doc *yamltree.Document) (problems []source.Problem, err error) {
	for _, problem := range doc.Problems {
		problems = append(problems, problem.Problem)
	}
	switch {
	case problems != nil:
		return problems, nil
	case doc.Root == nil:
		return []source.Problem{{Cause: "The file of inputs is empty", Help: "Write the inputs, or {} for none"}}, nil
	}
	return validate.Inputs(inputsSchema, doc.Root)
}
