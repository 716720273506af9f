package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/format"
	"github.com/cleveragents/actionlint/internal/lint"
	"github.com/cleveragents/actionlint/internal/loader"
	"github.com/cleveragents/actionlint/internal/phrase"
	"github.com/cleveragents/actionlint/internal/yamltree"
)

var missingKey = &lint.Rule{
	ID: "missing-key", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A required key is absent",
		Why:     "An action needs `name`, `description`, `strategy_actor`, `execution_actor` and `definition_of_done`. An argument needs `name`.",
		Bad:     "arguments:\n  - type: integer",
		Good:    "arguments:\n  - name: retries\n    type: integer",
		Fix:     "Unsafe: inserts the key with a value for you to replace.",
	},
	Check: func(p *lint.Pass) {
		for o := range p.Objects() {
			for key := range o.Missing() {
				if !isSettled(o, key) || o == p.Top && isMisplaced(p, key) {
					continue
				}
				owner, help := "action", "Add it, as in "+phrase.Quote(key.Name+": "+stubFor(key))
				if o != p.Top {
					owner = "argument"
				}
				if o != p.Top && o != p.Arguments[0] && o.Node.Style == yamltree.Block {
					help += ". If these keys belong to the argument above, remove the dash"
				}
				p.Report(lint.Diagnostic{
					Span:  o.Node.FirstKey(),
					Cause: "The " + owner + " lacks the required key " + phrase.Quote(key.Name),
					Help:  help,
					Fixes: unsafeFix("Add "+phrase.Quote(key.Name), setKey(p, o, key, stubFor(key))),
				})
			}
		}
	},
}

// isMisplaced reports whether a key of the action is written one level too deep,
// where unknown-key reports it.
func isMisplaced(p *lint.Pass, key *format.Key) bool {
	hasKey := func(pairs []yamltree.Pair) bool {
		return slices.ContainsFunc(pairs, func(pair yamltree.Pair) bool { return p.Top.Keys.Lookup(pair.Key.Text) == key })
	}
	return slices.ContainsFunc(p.Arguments, func(argument *loader.Object) bool { return hasKey(argument.Unknown) }) ||
		slices.ContainsFunc(p.Top.Unknown, func(pair yamltree.Pair) bool { return wrapsAction(pair) && hasKey(pair.Value.Entries()) })
}

func stubFor(key *format.Key) string {
	switch {
	case key == format.Name:
		return "local/my-action"
	case key.IsActor():
		return strings.TrimPrefix(key.Example, key.Name+": ")
	case key == format.ArgumentName:
		return "my_argument"
	}
	return "TODO"
}
