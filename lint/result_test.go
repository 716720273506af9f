package lint

import (
	"strings"
	"testing"
)

func TestMaskedIsTheSameWithOrWithoutTheTree(t *testing.T) {
	const text = "arguments:\n  - name: db_password\n    default: hunter2horse\n"
	want := strings.Replace(text, "hunter2horse", "************", 1)
	always := &Rule{ID: "always", Severity: Info, Check: func(p *Pass) { p.Report(Problem{Cause: "Found"}) }}
	dropped := New([]*Rule{always}, nil).Lint(Input{Text: text})
	dropped.DropTree()
	for name, result := range map[string]*Result{"with": New(nil, nil).Lint(Input{Text: text}), "dropped": dropped, "without": {Text: text}} {
		if got := result.Masked(); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
