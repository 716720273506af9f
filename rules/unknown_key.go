package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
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
		Fix: "Unsafe: renames the key if its value suits the new one, writes an `enum` as a pattern, " +
			"or replaces no-break or full-width spaces that stand for indentation.",
	},
	Check: func(p *lint.Pass) {
		for o := range p.Objects() {
			var offered format.Table // two keys must not be renamed to one
			for _, pair := range o.Unknown {
				isDomainKey := o == p.Top && domainKey(pair) != nil
				if isDomainKey || pair.Key.Kind == yamltree.Invalid || isFalselyIndented(pair.Key) {
					continue
				}
				guess := guessKey(o, pair)
				d := lint.Problem{
					Span: pair.Key.Span, Subject: pair.Key.Text,
					Cause: unknownKeyCause(pair.Key),
					Help:  guess.help(o, pair),
				}
				if guess.canRename(o, pair) && !slices.Contains(offered, guess.key) {
					offered = append(offered, guess.key)
					d.Fixes = unsafeFix("Rename to "+message.Quote(guess.key.Name), renameKey(p, pair, guess.key))
				}
				if o != p.Top && listsChoices(pair) && !slices.Contains(offered, format.ValidationPattern) {
					offered = append(offered, format.ValidationPattern)
					d.Fixes = unsafeFix("Write the choices as a pattern", choicesToPattern(p, o, pair))
				}
				p.Report(d)
			}
		}
		checkIndentation(p)
	},
}

func unknownKeyCause(key *yamltree.Node) string {
	cause := "Unknown key " + message.Quote(key.Text)
	if key.Kind != yamltree.String {
		cause += ", which YAML reads as " + key.Kind.String()
	}
	return cause + " (Extra inputs are not permitted)"
}

// renameKey gives a pair another key. It also translates the domain model's `requirement: optional`.
func renameKey(p *lint.Pass, pair yamltree.Pair, to *format.Key) []source.Edit {
	edits := p.Edit().SetText(pair.Key, to.Name)
	if required, isWord := requirement(pair.Value); edits != nil && to == format.Required && isWord {
		edits = append(edits, p.Edit().SetYAML(pair.Value, strconv.FormatBool(required))...)
	}
	return edits
}

// requirement reads the words "required" and "optional".
func requirement(value *yamltree.Node) (required, isWord bool) {
	word := strings.ToLower(value.Text)
	return word == "required", word == "required" || word == "optional"
}

// listsChoices reports whether the key is one under which other tools list the allowed values.
func listsChoices(pair yamltree.Pair) bool {
	return isOneOf(pair.Key.Text, "enum", "choices", "options", "allowed_values")
}

// choicesToPattern turns `enum: [dev, prod]` on a string argument into a validation_pattern.
func choicesToPattern(p *lint.Pass, o *loader.Object, pair yamltree.Pair) []source.Edit {
	if !isString(o) || o.Field(format.ValidationPattern) != nil || isRepeated(o, pair.Key) {
		return nil
	}
	list := pair.Value
	if list.Kind != yamltree.Sequence || len(list.Items) == 0 {
		return nil
	}
	// The pair is written anew, which would lose an anchor or a comment.
	if list.Anchored || pair.Key.Anchored || !isLiteral(p, list) || p.Edit().HasComment(pair.Span()) {
		return nil
	}
	for _, item := range list.Items {
		if !item.IsScalar() || item.Kind == yamltree.Null || strings.Contains(item.Text, "${") {
			return nil
		}
	}
	pattern := yamledit.Scalar(patternOf(list), pair.Key.InFlow)
	return overwrite(pair.Span(), format.ValidationPattern.Name+": "+pattern)
}

// patternOf returns the pattern that takes only the items of a list.
func patternOf(list *yamltree.Node) string {
	var choices []string
	for _, item := range list.Items {
		choices = append(choices, regexp.QuoteMeta(item.Text))
	}
	return "^(" + strings.Join(choices, "|") + ")$"
}
