package rules

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var invalidArgumentName = &lint.Rule{
	ID: "invalid-argument-name", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An argument's name that is not a Python identifier",
		Why: "A name has letters, digits and underscores, and does not start with a digit. " +
			"A hyphen passes the file loader, and then fails in the domain model.",
		Bad:  "arguments:\n  - name: dry-run",
		Good: "arguments:\n  - name: dry_run",
		Fix:  "Unsafe: renames the argument and its placeholders, unless `inputs_schema` has the name too.",
	},
	Check: func(p *lint.Pass) {
		var uses map[string][]mention
		renamedFrom := map[string]string{}
		for v := range judged(p, loader.Malformed) {
			if v.Key != format.ArgumentName {
				continue
			}
			d := lint.Problem{
				Span: v.Span(), Subject: v.Text,
				Cause: "Invalid argument name " + message.Quote(v.Text) + ": it must be a Python identifier",
				Help:  "Use letters, digits and underscores, with no digit first",
			}
			mayShow := !hasReference(v) && !loader.HoldsSecret(v.Text) // respelt, a credential is no longer redacted
			name := identifierFor(v.Text)
			isFree := p.Argument(name) == nil && cmp.Or(renamedFrom[name], v.Text) == v.Text
			if name != "" && isFree && mayShow {
				renamedFrom[name] = v.Text
				if uses == nil {
					uses = mentionsByName(p)
				}
				d.Help += ", as in " + message.Quote(name)
				if edits := p.Edit().SetText(v.Node, name); edits != nil {
					edits = append(edits, renameUses(p, uses[v.Text], name)...)
					d.Fixes = unsafeFix("Rename to "+message.Quote(name), edits)
				}
				if isSchemaProperty(p, v.Text) {
					d.Help += ", here and in inputs_schema"
					d.Fixes = source.Manual(d.Fixes)
				}
				delete(uses, v.Text) // if the name is declared again, that fix must not repeat these edits
			}
			p.Report(d)
		}
	},
}

func isSchemaProperty(p *lint.Pass, name string) bool {
	inputsSchema := p.InputsSchema()
	if inputsSchema == nil {
		return false
	}
	property, _ := inputsSchema.Property(name) // one with a problem counts too
	return property.To != nil
}

// identifierFor returns the valid name nearest to name, or "".
func identifierFor(name string) string {
	name = strings.Join(strings.FieldsFunc(name, separatesWords), "_")
	if name != "" && !python.IsIdentifier(name) {
		name = "_" + name
	}
	if utf8.RuneCountInString(name) > format.ArgumentName.MaxLength {
		return ""
	}
	return name
}

// mentionsByName finds ${dry-run} and $dry-run, which are meant for an argument with an invalid name.
func mentionsByName(p *lint.Pass) map[string][]mention {
	uses := map[string][]mention{}
	for v := range p.Templates() {
		for m := range mentions(v) {
			if m.is(bare, braced, mustache) {
				uses[m.body] = append(uses[m.body], m)
			}
		}
	}
	return uses
}

// renameUses returns the edits that write name in each of the mentions.
func renameUses(p *lint.Pass, uses []mention, name string) (edits []source.Edit) {
	for _, use := range uses {
		// In a plain scalar an edit may have to rewrite all of it, and two such edits would overlap.
		if edit := splice(p, use.in, use.bodySpan, name); edit != nil && edit[0].Span != use.in.Node.Span {
			edits = append(edits, edit...)
		}
	}
	return edits
}
