package policy

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Parse reads a policy from its name and its mapping in a config. It skips the keys that the caller
// reads itself. The policy is nil if there are problems, or if its YAML has a fault.
func Parse(definition yamltree.Pair, callerKeys ...string) (*Policy, []source.Problem) {
	var r parser
	p := &Policy{}
	name := message.Quote(definition.Key.Text)
	if definition.Value.Any(isUnreadable) {
		return nil, nil // the config has a YAML fault there
	}
	if definition.Value.Kind != yamltree.Mapping {
		r.report(definition.ValueSpan(), definition.Key.Text, "The policy "+name+" must be a mapping, not "+definition.Value.Kind.String(), requireHelp)
		return nil, r.problems
	}
	for _, pair := range definition.Value.Entries() {
		switch key := pair.Key.Text; {
		case key == "message" && pair.Value.Kind == yamltree.String:
			p.Message = strings.TrimSuffix(strings.Join(strings.Fields(pair.Value.Text), " "), ".")
		case key == "message":
			r.report(pair.ValueSpan(), key, "'message' must be text, not "+pair.Value.Kind.String(), "Write one sentence that says why")
		case key == "when":
			p.when = r.constraints(pair)
		case key == "require":
			p.require = r.constraints(pair)
		case !slices.Contains(callerKeys, key):
			r.unknownKey(pair.Key, "A policy", append([]string{"message", "when", "require"}, callerKeys...), "")
		}
	}
	if p.require == nil && r.problems == nil {
		r.report(definition.Key.Span, definition.Key.Text, "The policy "+name+" requires nothing", requireHelp)
	}
	if r.problems != nil {
		return nil, inputschema.InOrder(r.problems)
	}
	p.conditions = describeConditions(p.when)
	return p, nil
}

func isUnreadable(node *yamltree.Node) bool {
	return node.Kind == yamltree.Invalid || slices.ContainsFunc(node.Pairs, func(pair yamltree.Pair) bool { return pair.Key.Kind == yamltree.Invalid })
}

const requireHelp = "Add a requirement, as in 'require: {read_only: true}'"

type parser struct{ problems []source.Problem }

func (r *parser) report(at source.Span, subject, cause, help string) {
	r.problems = append(r.problems, source.Problem{Span: at, Subject: subject, Cause: cause, Help: help})
}

func (r *parser) unknownKey(key *yamltree.Node, owner string, known []string, meant string) {
	if meant == "" {
		meant, _ = message.Meant(key.Text, known)
	}
	help := "Use " + message.Or(known)
	if meant != "" {
		help = message.DidYouMean(meant)
	}
	r.report(key.Span, key.Text, owner+" has no key "+message.Quote(key.Text), help)
}

// lookup finds a key by the name that it loads with.
func (r *parser) lookup(table format.Table, node *yamltree.Node, owner string) *format.Key {
	var names []string
	meant := ""
	for _, key := range table {
		if key.Name == node.Text {
			return key
		} else if slices.Contains(key.Synonyms, node.Text) {
			meant = key.Name
		}
		names = append(names, key.Name)
	}
	r.unknownKey(node, owner, names, meant)
	return nil
}

func (r *parser) constraints(section yamltree.Pair) (constraints []*constraint) {
	if section.Value.Kind != yamltree.Mapping {
		cause := message.Quote(section.Key.Text) + " must map keys of the action to values or schemas, not be " + section.Value.Kind.String()
		r.report(section.ValueSpan(), section.Key.Text, cause, "Write it like {read_only: true}")
		return nil
	}
	for _, pair := range section.Value.Entries() {
		key := r.lookup(slices.Concat(format.ActionKeys, format.Table{format.Tags, format.CreatedBy}), pair.Key, "An action")
		if key == nil {
			continue
		}
		schema := inputschema.Read(asSchema(pair), nil, nil)
		r.problems = append(r.problems, schema.Problems...)
		if schema.Problems == nil {
			r.checkSchema(key, pair.Key, schema)
		}
		constraints = append(constraints, &constraint{key: key, schema: schema})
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
	return &yamltree.Node{Kind: yamltree.Mapping, Style: yamltree.Flow, Span: pair.Value.Span, Pairs: []yamltree.Pair{{Key: keyword, Value: pair.Value}}}
}
