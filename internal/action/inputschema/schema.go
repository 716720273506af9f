// Package inputschema reads the JSON Schema that an action holds under inputs_schema, and finds
// its mistakes. Package validate, below this one, validates values against the result.
//
// [Read] walks the positioned YAML tree once, and builds a graph of [Part]s joined by [Edge]s, with
// every reference resolved. On the way it checks each keyword against the metaschema, so a problem
// points at the text at fault. No file or connection is ever opened, whatever a schema refers to.
package inputschema

import (
	"iter"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Schema is an inputs_schema that has been read. Validators may share it if it was read with no expand.
type Schema struct {
	Root  *Part
	Parts []*Part
	// Problems are in file order.
	Problems []source.Problem
	// Refusal is the cause of a problem that leaves the schema with no meaning.
	Refusal string

	expand   func(string) string
	expanded map[*yamltree.Node]expansion

	properties map[string]Edge
}

// A Part is a subschema: the whole schema, or a place in it where a schema belongs.
type Part struct {
	Node     *yamltree.Node
	parent   *Part
	holder   string // the keyword of the parent that holds it
	resource *resource
	// Edges are those that validation may follow.
	Edges  []Edge
	always []*Part        // what $ref and allOf lead to
	types  *yamltree.Node // the value of `type`
	// Foreign is an address that the subschema depends on and that leads out of the document.
	Foreign string
	Draft   Draft
	// HasProblem says that a problem was found in the subschema or in one inside it.
	HasProblem bool
	// onlyReference says that a $ref disables the keywords beside it, as it did before 2019-09.
	onlyReference bool
	hasOwnProblem bool
}

// An Edge leads from a keyword to a subschema that it holds or refers to.
type Edge struct {
	Keyword *Keyword
	// Label is the key of a named subschema, or the value of a reference.
	Label *yamltree.Node
	To    *Part
}

// Name returns the name of a named subschema.
func (e Edge) Name() string { return loader.KeyText(e.Label) }

// Read finds the parts of a schema, where its references lead, and its problems. Expand
// substitutes each ${VAR} that is set; if it is nil, "${" is text like any other. Editor makes the
// edits of fixes, and may be nil.
func Read(schema *yamltree.Node, expand func(string) string, editor *yamledit.Editor) *Schema {
	r := reader{Schema: &Schema{expand: expand}, editor: editor}
	r.Root = r.read(schema, &Part{Draft: draft2020, resource: &resource{}})
	r.resolveReferences()
	r.reportMisspellings()
	for _, part := range r.Parts {
		r.checkMeaning(part)
	}
	r.Problems = InOrder(r.Problems)
	return r.Schema
}

func (s *Part) markProblem() {
	for ; s != nil && !s.HasProblem; s = s.parent {
		s.HasProblem = true
	}
}

// IsChecked reports whether the part is a mapping in a draft that we know.
func (s *Part) IsChecked() bool { return s.Node.Kind == yamltree.Mapping && s.Draft != unknownDraft }

// IsCondition reports whether the part is one test among others, and not a description of a whole value.
func (s *Part) IsCondition() bool {
	for ; s != nil; s = s.parent {
		switch s.holder {
		case "allOf", "not", "if", "contains":
			return true
		}
	}
	return false
}

// Keywords yields the keywords of this part that have an effect on validation, with their values.
func (s *Part) Keywords() iter.Seq2[*Keyword, *yamltree.Node] {
	return func(yield func(*Keyword, *yamltree.Node) bool) {
		for _, pair := range s.Node.Entries() {
			if keyword := Lookup(pair.Key.Text); s.applies(keyword) && !yield(keyword, pair.Value) {
				return
			}
		}
	}
}

// Applied returns the value of one of the Keywords, or nil.
func (s *Part) Applied(keyword string) *yamltree.Node {
	if value := s.Value(keyword); value != nil && s.applies(Lookup(keyword)) {
		return value
	}
	return nil
}

func (s *Part) applies(keyword *Keyword) bool {
	return keyword != nil && keyword.isReadIn(s.Draft) && (keyword.Name == "$ref" || !s.onlyReference)
}

// link adds an edge, unless validation would never follow it.
func (s *Part) link(e Edge) {
	name := e.Keyword.Name
	lacksCondition := (name == "then" || name == "else") && !s.has("if")
	if !s.applies(e.Keyword) || !e.Keyword.CanRefuse() || lacksCondition {
		return
	}
	s.Edges = append(s.Edges, e)
	if name == "$ref" || name == "allOf" {
		s.always = append(s.always, e.To)
	}
}

// Value returns the value of a keyword, or nil.
func (s *Part) Value(keyword string) *yamltree.Node {
	pair, _ := s.Node.Entry(keyword)
	return pair.Value
}

func (s *Part) has(keyword string) bool { return s.Value(keyword) != nil }

// MayExpand reports whether a node's text may have a ${VAR}.
func MayExpand(node *yamltree.Node) bool { return strings.Contains(node.Text, "${") }

type expansion struct {
	text  string
	unset bool // a ${VAR} is left in it
}

// expansion remembers long texts, since each may have any number of aliases.
func (s *Schema) expansion(node *yamltree.Node) expansion {
	const long = 256
	if s.expand == nil {
		return expansion{text: loader.KeyText(node)}
	}
	if len(node.Text) >= long {
		if known, ok := s.expanded[node.Target()]; ok {
			return known
		}
	}
	result := expansion{text: loader.KeyText(node)}
	if node.Kind == yamltree.String && MayExpand(node) {
		result.text = s.expand(node.Text)
		for range loader.References(result.text) {
			result.unset = true
		}
	}
	if len(node.Text) >= long {
		put(&s.expanded, node.Target(), result)
	}
	return result
}

// Text returns a scalar as it loads.
func (s *Schema) Text(node *yamltree.Node) string { return s.expansion(node).text }

// IsUnknown reports whether it cannot be known what a node loads as.
func (s *Schema) IsUnknown(node *yamltree.Node) bool {
	return node.Kind == yamltree.Invalid || node.Kind == yamltree.String && s.expansion(node).unset
}

// isLiteral reports whether a node is text with no substituted variable, so that a fix may replace it.
func (s *Schema) isLiteral(node *yamltree.Node) bool {
	return node.Kind == yamltree.String && s.Text(node) == node.Text
}

// hasVariable reports whether a node is text with a ${VAR}, set or not.
func (s *Schema) hasVariable(node *yamltree.Node) bool {
	return node.Kind == yamltree.String && (s.IsUnknown(node) || !s.isLiteral(node))
}

// put makes a map on its first use, since most schemas need none.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
