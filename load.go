package actionlint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
	"github.com/cleveragents/actionlint/schema"
)

// LoadError is the error of a file that the CleverAgents loader would refuse.
type LoadError struct {
	// Diagnostics are the reasons: the errors, and the variables that must be set. There is at least one.
	Diagnostics []Diagnostic
}

func (e *LoadError) Error() string {
	lines := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

// Load returns the action in data as the CleverAgents loader would hold it, with env as the
// whole environment. No config or ignore comment applies. Its error is a [*LoadError].
//
// Nothing in the action is redacted, so it may hold secrets.
func Load(data []byte, env map[string]string) (*schema.Action, error) {
	return load("", string(data), env)
}

// LoadFile is [Load] on the file at path. It also fails if the file cannot be read.
func LoadFile(path string, env map[string]string) (*schema.Action, error) {
	text, err := view.Read(disk.View, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, view.Cause(err))
	}
	return load(path, text, env)
}

func load(path, text string, env map[string]string) (*schema.Action, error) {
	refusals := slices.DeleteFunc(rules.All(), func(rule *lint.Rule) bool { return !rule.Refuses() })
	linter := lint.New(refusals, env)
	linter.Unsilenced = true
	result := linter.Lint(lint.Input{Path: path, Text: text})
	if result.Err != nil {
		return nil, result.Err
	}
	if action := result.File.Action(); action != nil {
		return action, nil
	}
	return nil, &LoadError{diagnosticsOf(result)}
}
