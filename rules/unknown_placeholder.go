package rules

import (
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lint"
)

var unknownPlaceholder = &lint.Rule{
	ID: "unknown-placeholder", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `$name` or `${name}` with no such argument",
		Why: "`description` and `definition_of_done` are Python templates, and a placeholder with no value raises an error when a plan starts. " +
			"`${CAPITALS}` is read as an environment variable, unless an argument differs from it only in case. `$CAPITALS` is not: the environment needs the braces.",
		Bad:  "definition_of_done: The report is in $HOME/reports.",
		Good: "definition_of_done: The report is in $$HOME/reports.",
		Fix:  "Unsafe: corrects the placeholder, declares the argument, or doubles the `$`.",
	},
	Check: func(p *lint.Pass) {
		var names *argumentNames
		var unknown []loader.Placeholder
		distinct := map[string]bool{}
		for _, placeholder := range p.Placeholders() {
			if p.Argument(placeholder.Name) != nil {
				continue
			}
			if names == nil {
				names = newArgumentNames(p)
			}
			isVariable := placeholder.Braced && isCapitals(placeholder.Name) && names.inAnyCase(placeholder.Name) == ""
			if !isVariable && !names.broken()[placeholder.Name] {
				unknown, distinct[placeholder.Name] = append(unknown, placeholder), true
			}
		}
		for v, reference := range p.SecretsWithPlaceholders() {
			p.Report(lint.Problem{
				Span: p.YAML.Locate(v.Node, reference.Span.Start, reference.Span.End), Subject: reference.Name,
				Cause: "The value of " + message.Brief(reference.Name) + " has a dollar sign that starts a placeholder, so rendering " + nameOf(v) + " fails",
				Help:  "Keep the variable out of the text",
			})
		}
		// Text with many unknown names is more likely a script than many forgotten arguments.
		const fewNames = 3
		for _, placeholder := range unknown {
			p.Report(unknownPlaceholderAt(p, placeholder, names, len(distinct) <= fewNames))
		}
	},
}

func isCapitals(name string) bool {
	return name == strings.ToUpper(name) && name != strings.ToLower(name)
}

func unknownPlaceholderAt(p *lint.Pass, placeholder loader.Placeholder, names *argumentNames, mayBeForgotten bool) lint.Problem {
	name, written, v := placeholder.Name, message.Brief(placeholder.Written()), placeholder.In
	d := lint.Problem{
		Span: p.Locate(v, placeholder.Start, placeholder.End), Subject: name,
		Cause: "No argument is called " + message.Quote(name) + ", so rendering " + nameOf(v) + " fails",
		Help:  "Declare the argument, or write $" + written + " for a literal dollar sign",
	}
	escape := unsafeFix("Write $"+written, splice(p, v, source.Span{Start: placeholder.Start, End: placeholder.Start + 1}, "$$"))
	var declare []lint.Fix
	if len(name) <= format.ArgumentName.MaxLength && names.settled {
		fields := []yamledit.Field{{Key: "name", Value: yamledit.Scalar(name, true)}, {Key: "required", Value: "true"}}
		declare = unsafeFix("Declare the argument "+message.Quote(name), p.Edit().AppendMapping(p.Top.Node, format.Arguments.Name, fields))
	}
	meant, misspelt := "", placeholder.NameRange()
	if m, ok := mentionAt(v, placeholder.Start); ok && m.form == bare && m.body != name { // $dry-run, where the name ends at the hyphen
		meant, misspelt = names.inAnyCase(strings.ReplaceAll(m.body, "-", "_")), m.bodySpan
	}
	if meant == "" {
		meant, misspelt = names.closest(name), placeholder.NameRange()
	}
	switch {
	case meant != "":
		d.Help = message.DidYouMean(meant) + " For a literal dollar sign, write $$"
		d.Fixes = slices.Concat(unsafeFix("Replace with "+message.Quote(meant), splice(p, v, misspelt, meant)), declare, escape)
	case isCapitals(name):
		d.Help = "Write $" + written + " for a literal dollar sign, or ${" + message.Brief(name) + "} for the environment variable"
		d.Fixes = append(escape, declare...)
	case mayBeForgotten:
		d.Fixes = append(declare, escape...)
	default:
		d.Fixes = append(escape, declare...)
	}
	return d
}

// argumentNames suggests an argument for a misspelt placeholder.
type argumentNames struct {
	usable    []string // the names that a placeholder can spell
	byLower   map[string]string
	broken    func() map[string]bool
	settled   bool // whether `arguments` is in a state to be added to
	suggested map[string]string
	// comparisons is what is left of a budget that keeps huge files linear.
	comparisons int
}

func newArgumentNames(p *lint.Pass) *argumentNames {
	names := &argumentNames{byLower: map[string]string{}, suggested: map[string]string{}, comparisons: 50_000}
	names.broken = sync.OnceValue(func() map[string]bool { return brokenNames(p) })
	names.settled = isSettled(p.Top, format.Arguments)
	for _, argument := range p.Arguments {
		if name := argument.Loaded(format.ArgumentName); name != nil && loader.IsVariableName(name.Text) {
			names.usable = append(names.usable, name.Text)
			names.byLower[strings.ToLower(name.Text)] = name.Text
		}
	}
	return names
}

func (n *argumentNames) inAnyCase(name string) string { return n.byLower[strings.ToLower(name)] }

func (n *argumentNames) closest(name string) string {
	meant, known := n.suggested[name]
	if known {
		return meant
	}
	meant = n.inAnyCase(name)
	if meant == "" && n.comparisons > 0 && !isCapitals(name) {
		n.comparisons -= len(n.usable)
		meant, _ = message.Meant(name, n.usable)
	}
	n.suggested[name] = meant
	return meant
}
