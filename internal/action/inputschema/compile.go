package inputschema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// The library gets one subschema at a time, when validation first reaches it. In place of
// each subschema inside stands a gate: a keyword of our own that hands control back. So we
// count the work, know which node is being judged, and resolve every reference ourselves.
const (
	gateKeyword = "actionlint-gate" // holds the index of an edge
	compileURL  = "actionlint:///inputs_schema"
)

// compiled is a subschema that is ready to judge values.
type compiled struct {
	*subschema
	library  *jsonschema.Schema
	followed []edge
	// assertions are the values of the keywords that restrict a value by themselves.
	assertions map[string]any
	// declared are the names under `properties`.
	declared map[string]any
	weight   int // how much the library goes through for each value
}

func (v *validator) compile(s *subschema) *compiled {
	if c := v.compiled[s]; c != nil {
		if c.library == nil { // an earlier try was stopped
			stop(errFaulty)
		}
		return c
	}
	c := &compiled{subschema: s, followed: s.applied(), assertions: map[string]any{}}
	c.weight = len(c.followed)
	put(&v.compiled, s, c)
	v.requireUsable(c)
	document := map[string]any{}
	if !s.isOnlyReference() {
		v.addAssertions(c, document)
	}
	c.addGates(document)
	c.library = v.compileDocument(c, document)
	return c
}

// compileDocument compiles equal subschemas once, unless they apply others in place:
// the library would take one compiled schema, met twice on the same value, for a loop.
func (v *validator) compileDocument(c *compiled, document map[string]any) *jsonschema.Schema {
	text, err := json.Marshal(document)
	if err != nil {
		stop(err)
	}
	key := compiledText{string(text), c.draft}
	mayShare := !slices.ContainsFunc(c.followed, func(e edge) bool { return e.keyword.appliesInPlace() })
	if mayShare && v.byText[key] != nil {
		return v.byText[key]
	}
	compiler := c.draft.newCompiler()
	compiler.RegisterExtension("actionlint", nil, v)
	if err := compiler.AddResource(compileURL, bytes.NewReader(text)); err != nil {
		stop(err)
	}
	library, err := compiler.Compile(compileURL)
	if err != nil {
		stop(errFaulty)
	}
	if mayShare {
		put(&v.byText, key, library)
	}
	return library
}

type compiledText struct {
	text  string
	draft drafts
}

// requireUsable stops validation at a subschema whose meaning is not known.
func (v *validator) requireUsable(c *compiled) {
	switch {
	case c.foreign != "":
		stop(needsDocument(c.foreign))
	case c.node.Kind != yamltree.Mapping:
		v.requireKnown(c.node)
		stop(errFaulty)
	}
	for _, name := range [...]string{"$ref", "$dynamicRef", "$recursiveRef"} {
		if pair, found := c.node.Entry(name); found && lookup(name).isReadIn(c.draft) && c.edge(name) == nil {
			v.requireKnown(pair.Value)
			stop(fmt.Errorf("cannot tell where the reference %s of inputs_schema leads", message.Quote(pair.Value.Text)))
		}
	}
}

func (v *validator) requireKnown(node *yamltree.Node) {
	if v.isUnknown(node) {
		stop(fmt.Errorf("inputs_schema depends on a variable that is not set, in %s", message.Quote(node.Text)))
	}
}

func (c *compiled) edge(keyword string) *edge {
	for i := range c.followed {
		if c.followed[i].keyword.Name == keyword {
			return &c.followed[i]
		}
	}
	return nil
}

// isAssertion leaves out `format` and the content keywords, which describe and never restrict.
func isAssertion(keyword *Keyword) bool {
	switch keyword.takes {
	case aTypeName, aNameList, aNameListMap, aNumber, aPositiveNumber, aCount, aPattern:
		return true
	}
	return keyword.Name == "enum" || keyword.Name == "const" || keyword.Name == "uniqueItems"
}

func (v *validator) addAssertions(c *compiled, document map[string]any) {
	for _, pair := range c.node.Entries() {
		keyword := lookup(pair.Key.Text)
		if keyword == nil || !keyword.isReadIn(c.draft) {
			continue
		}
		if keyword.Name == "dependencies" {
			lists := v.dependencyLists(c, pair.Value)
			c.assertions[keyword.Name], document[keyword.Name] = lists, maps.Clone(lists)
		}
		if !isAssertion(keyword) {
			continue
		}
		data := v.assertion(c, keyword.Name, pair.Value)
		if keyword.takes == aCount && isNumber(pair.Value) && pair.Value.Float() > math.MaxInt32 {
			data = math.MaxInt32 // the library's int would overflow
		}
		if c.assertions[keyword.Name] = data; keyword.takes != aPattern {
			document[keyword.Name] = data
		}
	}
}

func isNumber(node *yamltree.Node) bool {
	return node.Kind == yamltree.Int || node.Kind == yamltree.Float
}

func (v *validator) assertion(c *compiled, keyword string, node *yamltree.Node) any {
	isDoubtful := anyInside(node, func(inner *yamltree.Node) bool {
		v.requireKnown(inner)
		if c.weight += 1 + len(inner.Text)/bytesPerStep; isNumber(inner) {
			c.weight += weightPerStep // the library parses both numbers for each comparison
		}
		return v.cautious && keyword != "uniqueItems" && isWordForBoolean(inner)
	})
	if isDoubtful {
		stop(errFaulty)
	}
	v.spend(len(node.Items) / itemsPerStep)
	return toData(node, v.text)
}

// dependencyLists returns the entries of `dependencies` that are lists of names and not schemas.
func (v *validator) dependencyLists(c *compiled, mapping *yamltree.Node) map[string]any {
	lists := map[string]any{}
	for _, pair := range mapping.Entries() {
		if isList(pair.Value) {
			lists[loader.KeyText(pair.Key)] = v.assertion(c, "dependencies", pair.Value)
		}
	}
	return lists
}

// isOurs reports whether we apply a keyword's subschemas ourselves: the library's
// patterns are RE2, and what is additional depends on them.
func isOurs(keyword *Keyword) bool {
	return keyword.takes == aReference || keyword.Name == "patternProperties" || keyword.Name == "additionalProperties"
}

func (c *compiled) addGates(document map[string]any) {
	items, _ := c.node.Entry("items")
	for i, e := range c.followed {
		name, gate := e.keyword.Name, map[string]any{gateKeyword: i}
		switch {
		case isOurs(e.keyword):
		case e.keyword.Holds == SchemaMap:
			named, _ := document[name].(map[string]any)
			put(&named, e.name(), any(gate))
			document[name] = named
		case e.keyword.Holds == SchemaList || name == "items" && isList(items.Value):
			list, _ := document[name].([]any)
			document[name] = append(list, gate)
		default:
			document[name] = gate
		}
	}
	c.declared, _ = document["properties"].(map[string]any)
}

// Compile hooks us into each gate, and into the subschema itself for the keywords that the library does not get.
func (v *validator) Compile(_ jsonschema.CompilerContext, schema map[string]any) (jsonschema.ExtSchema, error) {
	if number, isGate := schema[gateKeyword].(json.Number); isGate {
		index, err := number.Int64()
		return hook(func(ctx jsonschema.ValidationContext) bool { return v.passGate(ctx, int(index)) }), err
	}
	return hook(v.applyRest), nil
}

// hook is a keyword of our own. It keeps its faults to itself, and tells the library only whether the value fits.
type hook func(jsonschema.ValidationContext) bool

// Validate is called by the library.
func (h hook) Validate(ctx jsonschema.ValidationContext, _ any) error {
	if h(ctx) {
		return nil
	}
	return &jsonschema.ValidationError{Message: "refused"}
}
