package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var unknownKey = &lint.Rule{
	ID: "unknown-key", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A key that the format does not have",
		Why: "The loader forbids extra keys, at the top and in each argument. " +
			"The finding suggests a key by spelling, by meaning (`args`, `default_value`, `pattern`) and by place.",
		Bad:  "read-only: true",
		Good: "read_only: true",
		Fix:  "Unsafe: renames the key.",
	},
	Check: func(p *lint.Pass) {
		for o := range p.Objects() {
			var offered format.Table // two keys must not be renamed to one
			for _, pair := range o.Unknown {
				if pair.Key.Kind == yamltree.Invalid || o == p.Top && domainKey(pair) != nil {
					continue
				}
				guess := guessKey(o, pair)
				d := lint.Problem{Span: pair.Key.Span, Subject: pair.Key.Text, Cause: unknownKeyCause(pair.Key), Help: guess.help(o, pair)}
				if guess.canRename(o, pair.Key) && !slices.Contains(offered, guess.key) {
					offered = append(offered, guess.key)
					d.Fixes = unsafeFix("Rename to "+message.Quote(guess.key.Name), renameKey(p, pair, guess.key))
				}
				p.Report(d)
			}
		}
	},
}

func unknownKeyCause(key *yamltree.Node) string {
	cause := "Unknown key " + message.Quote(key.Text)
	if key.Kind != yamltree.String {
		cause += ", which YAML reads as " + key.Kind.String()
	}
	return cause + " (Extra inputs are not permitted)"
}

// renameKey also translates the domain model's `requirement: optional`.
func renameKey(p *lint.Pass, pair yamltree.Pair, to *format.Key) []source.Edit {
	edits := p.Edit().SetText(pair.Key, to.Name)
	if word := strings.ToLower(pair.Value.Text); edits != nil && to == format.Required && (word == "required" || word == "optional") {
		edits = append(edits, p.Edit().SetYAML(pair.Value, strconv.FormatBool(word == "required"))...)
	}
	return edits
}
