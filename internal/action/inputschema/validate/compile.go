package validate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// The library gets one subschema at a time, when validation first reaches it. In place of
// most subschemas inside is a gate: a keyword of our own that hands control back. So we
// count the work, know which node is being validated, and resolve every reference ourselves.
const (
	gateKeyword = "actionlint-gate" // holds the index of an edge
	compileURL  = "actionlint:///inputs_schema"
)

// compiled is a subschema that is ready to validate values.
type compiled struct {
	*inputschema.Part
	library *jsonschema.Schema
	// assertions are the values of the keywords that restrict a value by themselves.
	assertions map[string]any
	// We follow these edges ourselves, since the library knows only RE2 patterns, and compiles many
	// properties in quadratic time.
	declared              map[string]inputschema.Edge // `properties`
	patterned, references []inputschema.Edge
	additional            *inputschema.Edge
	rules                 map[string]string // what a keyword asks for, once it has been put into words
	weight                int               // how much the library goes through for each value
}

func (v *Validator) compile(s *inputschema.Part) *compiled {
	if c := v.compiled[s]; c != nil {
		if c.library == nil { // an earlier try was stopped
			stop(errInvalidSchema)
		}
		return c
	}
	if v.compiled == nil { // most validators never compile
		v.compiled = map[*inputschema.Part]*compiled{}
		v.byText = map[compiledText]*jsonschema.Schema{}
	}
	c := &compiled{
		Part:       s,
		assertions: map[string]any{},
		declared:   map[string]inputschema.Edge{},
		rules:      map[string]string{},
	}
	v.compiled[s] = c
	v.requireUsable(c)
	document := map[string]any{}
	v.addAssertions(c, document)
	c.addGates(document)
	c.library = v.compileDocument(c, document)
	return c
}

// compileDocument compiles equal subschemas once, unless they apply others in place:
// the library would take one compiled schema, met twice on the same value, for a loop.
func (v *Validator) compileDocument(c *compiled, document map[string]any) *jsonschema.Schema {
	text, err := json.Marshal(document)
	if err != nil {
		stop(err)
	}
	key := compiledText{string(text), c.Draft}
	mayShare := !slices.ContainsFunc(c.Edges, func(e inputschema.Edge) bool { return e.Keyword.AppliesInPlace() })
	if mayShare && v.byText[key] != nil {
		return v.byText[key]
	}
	compiler := c.Draft.NewCompiler()
	compiler.RegisterExtension("actionlint", nil, v)
	if err := compiler.AddResource(compileURL, bytes.NewReader(text)); err != nil {
		stop(err)
	}
	library, err := compiler.Compile(compileURL)
	if err != nil {
		stop(errInvalidSchema)
	}
	if mayShare {
		v.byText[key] = library
	}
	return library
}

type compiledText struct {
	text  string
	draft inputschema.Draft
}

// requireUsable stops validation at a subschema whose meaning is not known.
func (v *Validator) requireUsable(c *compiled) {
	switch {
	case c.Foreign != "":
		stop(needsDocument(c.Foreign))
	case c.Node.Kind != yamltree.Mapping:
		v.requireKnown(c.Node)
		stop(errInvalidSchema)
	}
	for _, name := range [...]string{"$ref", "$dynamicRef", "$recursiveRef"} {
		if reference := c.Applied(name); reference != nil && !hasEdge(c.Part, name) {
			v.requireKnown(reference)
			stop(fmt.Errorf("cannot tell where the reference %s of inputs_schema leads", message.Quote(reference.Text)))
		}
	}
}

func hasEdge(part *inputschema.Part, keyword string) bool {
	return slices.ContainsFunc(part.Edges, func(e inputschema.Edge) bool { return e.Keyword.Name == keyword })
}

func (v *Validator) requireKnown(node *yamltree.Node) {
	if v.schema.IsUnknown(node) {
		text := message.Quote(node.Text)
		stop(fmt.Errorf("inputs_schema depends on a variable that is not set or is a secret, in %s", text))
	}
}

func (v *Validator) addAssertions(c *compiled, document map[string]any) {
	for keyword, rule := range c.Keywords() {
		if keyword.Name == "dependencies" {
			lists := v.dependencyLists(c, rule)
			c.assertions[keyword.Name] = lists
			document[keyword.Name] = maps.Clone(lists)
		}
		if !keyword.IsAssertion() {
			continue
		}
		data := v.assertion(c, keyword.Name, rule)
		if keyword.IsCount() && rule.IsNumber() && rule.Float() > math.MaxInt32 {
			data = math.MaxInt32 // the library's int would overflow
		}
		c.assertions[keyword.Name] = data
		if keyword.Name != "pattern" {
			document[keyword.Name] = data
		}
	}
}

func (v *Validator) assertion(c *compiled, keyword string, node *yamltree.Node) any {
	isDoubtful := node.Any(func(inner *yamltree.Node) bool {
		v.requireKnown(inner)
		c.weight += 1 + len(inner.Text)/bytesPerStep
		if inner.IsNumber() {
			c.weight += weightPerStep // the library parses both numbers for each comparison
		}
		return v.cautious && keyword != "uniqueItems" && inputschema.IsWordForBoolean(inner)
	})
	if isDoubtful {
		stop(errInvalidSchema)
	}
	v.spend(len(node.Items) / itemsPerStep)
	return inputschema.ToData(node, v.schema.Text)
}

// dependencyLists returns the entries of `dependencies` that are lists of names and not schemas.
func (v *Validator) dependencyLists(c *compiled, mapping *yamltree.Node) map[string]any {
	lists := map[string]any{}
	for _, pair := range mapping.Entries() {
		if pair.Value.IsList() {
			lists[loader.KeyText(pair.Key)] = v.assertion(c, "dependencies", pair.Value)
		}
	}
	return lists
}

func (c *compiled) addGates(document map[string]any) {
	for i, e := range c.Edges {
		name := e.Keyword.Name
		gate := map[string]any{gateKeyword: i}
		switch {
		case name == "properties":
			c.declared[e.Name()] = e
		case name == "patternProperties":
			c.patterned = append(c.patterned, e)
		case name == "additionalProperties":
			c.additional = &e
		case e.Keyword.IsReference():
			c.references = append(c.references, e)
		case e.Keyword.Holds == inputschema.SchemaMap:
			named, _ := document[name].(map[string]any)
			if named == nil {
				named = map[string]any{}
			}
			named[e.Name()] = gate
			document[name] = named
		case e.Keyword.Holds == inputschema.SchemaList || name == "items" && c.Value(name).IsList():
			list, _ := document[name].([]any)
			document[name] = append(list, gate)
		default:
			document[name] = gate
		}
	}
	c.weight += len(c.Edges) - len(c.declared)
}

// Compile hooks us into each gate, and into the subschema itself for the keywords that the library does not get.
func (v *Validator) Compile(_ jsonschema.CompilerContext, schema map[string]any) (jsonschema.ExtSchema, error) {
	if number, isGate := schema[gateKeyword].(json.Number); isGate {
		index, err := number.Int64()
		return hook(func(ctx jsonschema.ValidationContext) bool { return v.passGate(ctx, int(index)) }), err
	}
	return hook(v.applyRest), nil
}

// hook is a keyword of our own. It keeps its mismatches to itself, and tells the library only whether the value fits.
type hook func(jsonschema.ValidationContext) bool

// Validate is called by the library.
func (h hook) Validate(ctx jsonschema.ValidationContext, _ any) error {
	if h(ctx) {
		return nil
	}
	return &jsonschema.ValidationError{Message: "refused"}
}
