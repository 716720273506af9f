package inputschema

import (
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// reader walks a schema once, and notes its subschemas and its problems.
type reader struct {
	*Schema
	editor *yamledit.Editor
	// seen holds the subschemas that can be met twice: shared ones, and all once references are followed.
	seen      map[visit]*Part
	following bool

	references   []reference
	resources    map[string]*resource
	keys         map[*yamltree.Node]map[string]yamltree.Pair
	misspellings []misspelling
	meant        map[meaning]bool
	pointedAt    map[*yamltree.Node]bool // keys that a reference passes through
	compared     int                     // names, in search of a suggestion
	patterns     map[*yamltree.Node]*re.Error
}

// visit is all that decides what a node means as a schema.
type visit struct {
	node     *yamltree.Node
	resource *resource
	draft    Draft
}

func visitOf(node *yamltree.Node, parent *Part) visit {
	return visit{node.Target(), parent.resource, parent.Draft}
}

// refuse records a problem that leaves s with no meaning.
func (r *reader) refuse(s *Part, problem source.Problem) {
	if r.Refusal == "" {
		r.Refusal = problem.Cause
	}
	r.report(s, problem)
}

func (r *reader) report(s *Part, problem source.Problem) {
	s.markProblem()
	s.hasOwnProblem = true
	r.Problems = append(r.Problems, problem)
}

func (r *reader) read(node *yamltree.Node, parent *Part) *Part {
	mayRecur := r.following || node.Target().Shared
	if mayRecur {
		if s := r.seen[visitOf(node, parent)]; s != nil {
			if s.HasProblem && !r.following {
				parent.markProblem()
			}
			return s
		}
	}
	s := &Part{Node: node, parent: parent, resource: parent.resource, Draft: parent.Draft}
	r.Parts = append(r.Parts, s)
	if mayRecur {
		put(&r.seen, visitOf(node, parent), s)
	}
	if node.Kind != yamltree.Mapping {
		s.HasProblem = node.Kind != yamltree.Bool
		return s
	}
	r.readDraft(s)
	if s.Draft == unknownDraft {
		return s
	}
	s.onlyReference = s.Draft&before2019 != 0 && s.has("$ref")
	r.identify(s)
	for _, pair := range node.Entries() {
		if pair.Key.Kind != yamltree.String {
			continue
		}
		switch keyword := Lookup(pair.Key.Text); {
		case keyword == nil:
			r.checkSpelling(s, pair)
		case keyword.isReadIn(s.Draft) && !keyword.takesText() && r.hasVariable(pair.Value):
			r.refuse(s, variableForKeyword(pair))
		case keyword.Holds == Data:
			r.readData(s, keyword, pair)
		case keyword.isReadIn(s.Draft):
			r.readSubschemas(s, keyword, pair)
		}
	}
	return s
}

// readDraft leaves the draft unknown under a metaschema of the author's own, which may allow anything.
func (r *reader) readDraft(s *Part) {
	pair, found := s.Node.Entry("$schema")
	if !found {
		return
	}
	draft := unknownDraft
	if isText(pair.Value) {
		draft = draftAt(r.Text(pair.Value))
	}
	if draft == unknownDraft {
		r.readData(s, Lookup("$schema"), pair)
		s.Foreign = r.Text(pair.Value)
	}
	s.Draft = draft
}

func (r *reader) readSubschemas(s *Part, keyword *Keyword, pair yamltree.Pair) {
	value := pair.Value
	takesList := keyword.Holds == SchemaList || keyword.Name == "items" && s.Draft != draft2020
	switch {
	case takesList && value.Kind == yamltree.Sequence:
		if len(value.Items) == 0 {
			r.refuse(s, emptyList(pair, "Add a schema to it, or remove the keyword"))
		}
		for _, item := range value.Items {
			r.readSubschema(s, keyword, pair.Key, item)
		}
	case keyword.Holds == Subschema:
		r.readSubschema(s, keyword, pair.Key, value)
	case keyword.Holds == SchemaMap && value.Kind == yamltree.Mapping:
		r.readNamed(s, keyword, value)
	case r.IsUnknown(value):
		s.markProblem()
	case keyword.Holds == SchemaList:
		r.refuse(s, mustBe(pair, "a list of schemas", "Start each schema with a dash"))
	default:
		r.refuse(s, mustBe(pair, "a mapping of names to schemas", "Write each entry like 'name: {type: string}'"))
	}
}

func (r *reader) readNamed(s *Part, keyword *Keyword, mapping *yamltree.Node) {
	for _, entry := range mapping.Entries() {
		if keyword.Name == "patternProperties" && entry.Key.Kind == yamltree.String {
			r.checkPattern(s, entry.Key, entry.Key.Text)
		}
		if keyword.Name == "dependencies" && entry.Value.IsList() {
			r.checkNames(s, entry)
		} else {
			r.readSubschema(s, keyword, entry.Key, entry.Value)
		}
	}
}

// readSubschema reads a value that must be a schema. Key is the nearest one above it.
func (r *reader) readSubschema(s *Part, keyword *Keyword, key, value *yamltree.Node) {
	inner := r.read(value, s)
	inner.holder = keyword.Name
	s.link(Edge{keyword, key, inner})
	takesBoolean := s.Draft != draft4 || keyword.Name == "additionalProperties" || keyword.Name == "additionalItems"
	switch {
	case value.Kind == yamltree.Mapping || value.Kind == yamltree.Bool && takesBoolean:
	case r.IsUnknown(value):
		s.markProblem()
	default:
		inner.HasProblem = true
		r.refuse(s, r.notASchema(keyword, key, value))
	}
}

func (r *reader) notASchema(keyword *Keyword, key, value *yamltree.Node) source.Problem {
	what := "The value of "
	subject := r.Text(key)
	if keyword.Holds == SchemaList {
		what = "Each item of "
		subject = keyword.Name
	}
	problem := source.Problem{
		Span: yamltree.Pair{Key: key, Value: value}.ValueSpan(), Subject: subject,
		Cause: what + message.Quote(subject) + " must be a schema, not " + Describe(value),
		Help:  "Write a mapping such as {type: string}, or {} to allow any value",
	}
	typeName, namesType := MeantType(value.Text)
	switch misplaced := Lookup(key.Text); {
	case keyword.Name == "properties" && misplaced != nil && isMisplacedKeyword(misplaced, value):
		problem.Help = "If it is meant as the keyword, move it out of 'properties', to the same level"
	case value.Kind == yamltree.Bool:
		problem.Help = "Draft 4 has no boolean schemas: write {} for true, and {not: {}} for false"
	case keyword.Name == "items" && value.Kind == yamltree.Sequence:
		problem.Help = "Give one schema for all items, or use 'prefixItems' for one at each position"
	case r.isLiteral(value) && (value.Text == "true" || value.Text == "false"):
		problem.Help = "Write " + value.Text + " without quotes"
		problem.Fixes = r.rewrite(value, value.Text)
	case r.isLiteral(value) && namesType && typeName != "null":
		problem.Help = "Write {type: " + typeName + "}"
		problem.Fixes = r.rewrite(value, "{type: "+typeName+"}")
	case keyword.Name == "not" || keyword.Name == "contains":
		problem.Help = "For one value write {const: …}, and for several {enum: […]}"
	}
	return problem
}

// isMisplacedKeyword tells `required: [a]`, indented too far, from a property called required.
func isMisplacedKeyword(keyword *Keyword, value *yamltree.Node) bool {
	if keyword.Name == "type" {
		return value.Text == "object"
	}
	return !isTypeName(value.Text) && keyword.takes != anything && couldTake(keyword, value)
}
