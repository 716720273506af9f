package policy

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Parse reads a policy from its name and its mapping in a config. It skips `files`, which the caller
// reads itself. The policy is nil if there are problems, or if its YAML has a fault.
// The editor makes the problems' fixes.
func Parse(definition yamltree.Pair, editor *yamledit.Editor) (*Policy, []source.Problem) {
	r := parser{editor: editor}
	p := &Policy{name: definition.Key.Text}
	name := message.Quote(definition.Key.Text)
	if definition.Value.Any(isUnreadable) {
		return nil, nil // the config has a YAML fault there
	}
	if definition.Value.Kind != yamltree.Mapping {
		cause := "The policy " + name + " must be a mapping, not " + definition.Value.Kind.String()
		r.report(definition.ValueSpan(), cause, requireHelp)
		return nil, r.problems
	}
	for _, pair := range definition.Value.Entries() {
		switch key := pair.Key.Text; {
		case key == "message" && pair.Value.Kind == yamltree.String:
			p.Message = strings.TrimSuffix(strings.Join(strings.Fields(pair.Value.Text), " "), ".")
		case key == "message":
			cause := "'message' must be text, not " + pair.Value.Kind.String()
			r.report(pair.ValueSpan(), cause, "Write one sentence that says why")
		case key == "when":
			p.when = r.constraints(pair)
		case key == "require":
			p.require = r.constraints(pair)
		case key != "files":
			r.unknownKey(pair.Key, "A policy", []string{"message", "when", "require", "files"}, "")
		}
	}
	if p.require == nil && r.problems == nil {
		r.report(definition.Key.Span, "The policy "+name+" requires nothing", requireHelp)
	}
	if r.problems != nil {
		return nil, inputschema.InOrder(r.problems)
	}
	r.checkBans(p)
	p.Notes = r.notes
	p.conditions = describeConditions(p.when)
	return p, nil
}

func isUnreadable(node *yamltree.Node) bool {
	hasInvalidKey := func(pair yamltree.Pair) bool { return pair.Key.Kind == yamltree.Invalid }
	return node.Kind == yamltree.Invalid || slices.ContainsFunc(node.Pairs, hasInvalidKey)
}

const requireHelp = "Add a requirement, as in 'require: {read_only: true}'"

type parser struct {
	editor   *yamledit.Editor
	problems []source.Problem
	notes    []source.Problem
}

func (r *parser) report(at source.Span, cause, help string) {
	r.problems = append(r.problems, source.Problem{Span: at, Cause: cause, Help: help})
}

// note records a mistake that must not make the config fail, since an earlier release took it.
func (r *parser) note(at source.Span, cause, help string) {
	r.notes = append(r.notes, source.Problem{Span: at, Cause: cause, Help: help})
}

// misspelt reports a key or a value, with the fix that writes what was meant.
func (r *parser) misspelt(node *yamltree.Node, cause, meant string) {
	r.problems = append(r.problems, Misspelt(r.editor, node, cause, meant))
}

// Misspelt returns the problem of a key or a value in a config that was meant to be another word.
func Misspelt(editor *yamledit.Editor, node *yamltree.Node, cause, meant string) source.Problem {
	problem := source.Problem{Span: node.Span, Cause: cause, Help: message.DidYouMean(meant)}
	if edits := editor.SetText(node, meant); edits != nil && !editor.HasKeyBeside(node, meant) {
		problem.Fixes = []source.Fix{{Title: "Replace with " + message.Quote(meant), Edits: edits}}
	}
	return problem
}

func (r *parser) unknownKey(key *yamltree.Node, owner string, known []string, meant string) {
	if meant == "" {
		meant, _ = message.Meant(key.Text, known)
	}
	cause := owner + " has no key " + message.Quote(key.Text)
	if meant != "" {
		r.misspelt(key, cause, meant)
	} else {
		r.report(key.Span, cause, "Use "+message.Or(known))
	}
}

// lookup finds a key by the name that it loads with.
func (r *parser) lookup(table format.Table, node *yamltree.Node, owner string) *format.Key {
	meant := ""
	for _, key := range table {
		if key.Name == node.Text {
			return key
		} else if slices.Contains(key.Synonyms, node.Text) {
			meant = key.Name
		}
	}
	r.unknownKey(node, owner, table.Names(), meant)
	return nil
}

func (r *parser) constraints(section yamltree.Pair) (constraints []*constraint) {
	if section.Value.Kind != yamltree.Mapping {
		cause := message.Quote(section.Key.Text) + " must map keys of the action to values or schemas, not be " +
			section.Value.Kind.String()
		r.report(section.ValueSpan(), cause, "Write it like {read_only: true}")
		return nil
	}
	for _, pair := range section.Value.Entries() {
		key := r.lookup(format.TypedKeys, pair.Key, "An action")
		if key == nil {
			continue
		}
		schema := inputschema.Read(asSchema(pair), nil, r.editor)
		r.problems = append(r.problems, schema.Problems...)
		if schema.Problems == nil {
			r.checkSchema(key, pair.Key, schema)
		}
		constraints = append(constraints, newConstraint(key, schema))
	}
	return constraints
}

// asSchema expands the short forms: a scalar is a const, and a list an enum.
func asSchema(pair yamltree.Pair) *yamltree.Node {
	if pair.Value.Kind == yamltree.Mapping {
		return pair.Value
	}
	keyword := &yamltree.Node{Kind: yamltree.String, Text: "const", Span: pair.Key.Span}
	if pair.Value.IsList() {
		keyword.Text = "enum"
	}
	pairs := []yamltree.Pair{{Key: keyword, Value: pair.Value}}
	return &yamltree.Node{Kind: yamltree.Mapping, Style: yamltree.Flow, Span: pair.Value.Span, Pairs: pairs}
}
