package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var missingKey = &lint.Rule{
	ID: "missing-key", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A required key is absent",
		Why: "An action needs `name`, `description`, `strategy_actor`, `execution_actor` and `definition_of_done`. " +
			"An argument needs `name`.",
		Bad:  "arguments:\n  - type: integer",
		Good: "arguments:\n  - name: retries\n    type: integer",
		Fix: "Unsafe: inserts the key with a value for you to replace. " +
			"Editor only, where a stray dash may be the cause.",
	},
	Check: func(p *lint.Pass) {
		var above *loader.Object
		for o := range p.Objects() {
			for key := range o.Missing() {
				if isSettled(o, key) && (o != p.Top || !isMisplaced(p, key)) {
					reportMissing(p, o, above, key)
				}
			}
			above = o
		}
	},
}

func reportMissing(p *lint.Pass, o, above *loader.Object, key *format.Key) {
	name := message.Quote(key.Name)
	d := lint.Problem{
		Span: o.Node.FirstKey(), Subject: key.Name,
		Cause: "The action lacks the required key " + name,
		Help:  "Add it, as in " + message.Quote(key.Name+": "+stubFor(key)),
		Fixes: unsafeFix("Add "+name, setKey(p, o, key, stubFor(key))),
	}
	if o == p.Top {
		for _, found := range swallowedKeys(p) {
			if found.key == key {
				d.Help = "It is indented into a text: move it out to the top level"
				d.Fixes = found.outdent
			}
		}
	} else {
		d.Cause = "The argument lacks the required key " + name
		isAboveToo := func(v *loader.Value) bool { return above.Field(v.Key) != nil }
		if above != p.Top && o.Node.Style == yamltree.Block && !slices.ContainsFunc(o.Fields, isAboveToo) {
			d.Help += ". If these keys belong to the argument above, remove the dash"
			d.Fixes = source.Manual(d.Fixes)
		} else if len(o.Fields) == 0 && len(o.Unknown) == 1 { // in "- branch: The branch" the key is the name
			d.Fixes = source.Manual(d.Fixes)
		}
	}
	p.Report(d)
}

// isMisplaced reports whether a key of the action is written one level too deep,
// where unknown-key reports it.
func isMisplaced(p *lint.Pass, key *format.Key) bool {
	isKey := func(pair yamltree.Pair) bool { return p.Top.Keys.Lookup(pair.Key.Text) == key }
	for _, argument := range p.Arguments {
		if slices.ContainsFunc(argument.Unknown, isKey) {
			return true
		}
	}
	return slices.ContainsFunc(p.Top.Unknown, func(pair yamltree.Pair) bool {
		return wrapsAction(pair) && slices.ContainsFunc(pair.Value.Entries(), isKey)
	})
}

// stubFor returns a value of the key that loads, for the author to replace.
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
