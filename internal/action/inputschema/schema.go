package inputschema

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Schema is an inputs_schema that has been read. It is not safe for concurrent use.
type Schema struct {
	root     *subschema
	size     int // in subschemas
	problems []Problem
	// refusal is the cause of a problem that leaves the schema with no meaning.
	refusal string

	expand   func(string) string
	expanded map[*yamltree.Node]expansion
	compared int // names, in search of a suggestion

	properties map[string]edge
	summaries  map[*subschema]summary
	validator  *validator
}

// A subschema is the whole schema, or a place in it where a schema belongs.
type subschema struct {
	node     *yamltree.Node
	parent   *subschema
	resource *resource
	edges    []edge
	// foreign is an address that the subschema depends on and that leads out of the document.
	foreign string
	draft   drafts
	// faulty says that a mistake was found in the subschema or in one inside it.
	faulty bool
}

// An edge leads from a keyword to a subschema that it holds or refers to.
type edge struct {
	keyword *Keyword
	// label is the key of a named subschema, or the value of a reference.
	label *yamltree.Node
	to    *subschema
}

func (e edge) name() string { return loader.KeyText(e.label) }

// Check returns the problems of a schema, in the order of their places.
// Expand substitutes each ${VAR} that is set, and may be nil.
func Check(schema *yamltree.Node, expand func(string) string) []Problem {
	return inOrder(Read(schema, expand).problems)
}

// Read works out the parts of a schema and where its references lead.
// Expand substitutes each ${VAR} that is set, and may be nil.
func Read(schema *yamltree.Node, expand func(string) string) *Schema {
	r := reader{Schema: &Schema{expand: expand}}
	r.root = r.read(schema, &subschema{draft: draft2020, resource: &resource{}})
	r.resolveReferences()
	r.reportMisspellings()
	r.size = len(r.all)
	return r.Schema
}

func (s *subschema) markFaulty() {
	for ; s != nil && !s.faulty; s = s.parent {
		s.faulty = true
	}
}

// isOnlyReference reports whether a $ref voids the keywords beside it, as it did before 2019-09.
func (s *subschema) isOnlyReference() bool { return s.draft&before2019 != 0 && s.has("$ref") }

func (s *subschema) has(keyword string) bool {
	_, found := s.node.Entry(keyword)
	return found
}

// applied returns the edges that validation may follow.
func (s *subschema) applied() []edge {
	var applied []edge
	onlyReference, hasIf := s.isOnlyReference(), s.has("if")
	for _, e := range s.edges {
		switch name := e.keyword.Name; {
		case onlyReference && name != "$ref":
		case name == "$defs" || name == "definitions" || name == "contentSchema":
		case (name == "then" || name == "else") && !hasIf:
		default:
			applied = append(applied, e)
		}
	}
	return applied
}

type expansion struct {
	text  string
	unset bool // a ${VAR} is left in it
}

// expansion remembers long texts, since each may have any number of aliases.
func (s *Schema) expansion(node *yamltree.Node) expansion {
	const long = 256
	if len(node.Text) >= long {
		if known, ok := s.expanded[node.Target()]; ok {
			return known
		}
	}
	result := expansion{text: loader.KeyText(node)}
	if node.Kind == yamltree.String && strings.Contains(node.Text, "${") {
		if s.expand != nil {
			result.text = s.expand(node.Text)
		}
		result.unset = holdsVariable(result.text)
	}
	if len(node.Text) >= long {
		put(&s.expanded, node.Target(), result)
	}
	return result
}

// text returns a scalar as it loads.
func (s *Schema) text(node *yamltree.Node) string { return s.expansion(node).text }

// isUnknown reports whether there is no telling what a node loads as.
func (s *Schema) isUnknown(node *yamltree.Node) bool {
	return node.Kind == yamltree.Invalid || node.Kind == yamltree.String && s.expansion(node).unset
}

// isLiteral reports whether a node is text that owes nothing to the environment, so that a fix may replace it.
func (s *Schema) isLiteral(node *yamltree.Node) bool {
	return node.Kind == yamltree.String && s.text(node) == node.Text
}

// put makes a map on its first use, since most schemas need none.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
