package compat

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// inputsSchema lists the edits of inputs_schema, and gives each narrowing to the nearest edit as a concern.
func (c *comparison) inputsSchema() {
	key := format.InputsSchema
	underKey := func(v value) value {
		if v.data == nil {
			return known(map[string]any{})
		}
		return value{data: map[string]any{key.Name: v.data}, shown: map[string]any{key.Name: v.shown}}
	}
	edits := dataEdits(underKey(c.before.top[key]), underKey(c.after.top[key]))
	for i := range edits {
		edits[i].Label = quoteEnd(withoutProperties(edits[i].Key))
	}
	isComparable := c.after.top[key].data != nil && !c.before.top[key].isBroken
	if len(edits) > 0 && isComparable {
		for _, concern := range compareSchemas(c.before.rootSchema(), c.after.rootSchema()) {
			edits.attach(concern)
		}
	}
	c.edits = append(c.edits, edits.list()...)
}

// withoutProperties shortens a dotted key, except before a property that is named like a keyword.
func withoutProperties(key string) string {
	const step = ".properties."
	before, after, found := strings.Cut(key, step)
	if !found {
		return key
	}
	if name, _, _ := strings.Cut(after, "."); inputschema.Lookup(name) != nil {
		return before + step + withoutProperties(after)
	}
	return before + "." + withoutProperties(after)
}

// rootSchema reads inputs_schema. An action without one has the schema that takes everything.
func (r reader) rootSchema() subschema {
	node := &yamltree.Node{Kind: yamltree.Mapping}
	if field := r.Top.Loaded(format.InputsSchema); field != nil {
		node = field.Node
	}
	schema := inputschema.Read(node, r.ExpandAll, nil)
	if !schema.Root.IsChecked() { // a metaschema of the author's own most likely keeps the usual keywords
		isDraft := func(pair yamltree.Pair) bool { return pair.Key.Text == "$schema" }
		pairs := slices.DeleteFunc(slices.Clone(node.Entries()), isDraft)
		schema = inputschema.Read(&yamltree.Node{Kind: yamltree.Mapping, Pairs: pairs}, r.ExpandAll, nil)
	}
	return r.rootOf(schema)
}

func (r reader) rootOf(schema *inputschema.Schema) subschema {
	return subschema{schema.Root, &schemaVersion{
		reader: r, Schema: schema, validator: validate.New(schema), byName: map[place]map[string]subschema{},
	}}
}

// Implies reports whether each value of a key that fits one schema certainly fits another. A variable counts as text.
func Implies(key *format.Key, schema, other *inputschema.Schema) bool {
	asWritten := reader{File: loader.Load("", loader.Options{})}
	if identity(asWritten.node(schema.Root.Node).data) == identity(asWritten.node(other.Root.Node).data) {
		return true // however intricate it is
	}
	d := newSchemaDiff()
	d.isExact = true
	found := d.compare(constraints{only: typesOf(key)}.and(asWritten.rootOf(schema)), asWritten.rootOf(other))
	return found == nil && d.steps <= maxSteps
}

// typesOf returns the types that a key's value may load with.
func typesOf(key *format.Key) (types typeSet) {
	if key.Nullable {
		types = nullType
	}
	switch key.Type {
	case format.Text, format.Namespaced, format.Identifier, format.Enum:
		return types | stringType
	case format.Boolean:
		return types | booleanType
	case format.TextList, format.ArgumentList:
		return types | arrayType
	}
	return allTypes
}

const (
	keepInputs = "Make it take every input that it took before"
	refuses    = ", which refuses inputs that it took"
	mayRefuse  = ", so it may refuse inputs that it took"
)

func compareSchemas(before, after subschema) []Concern {
	old := anyValue.and(before)
	// Inputs are a mapping, and a schema seldom needs to say so.
	_, alternatives := before.alternatives()
	hasMappingsOnly := alternatives != nil && all(alternatives, asksForProperties)
	isAboutMapping := old.has("properties", "required") || before.keywords() == nil || hasMappingsOnly
	if isAboutMapping && !old.has("type") {
		old.only = objectType
	}
	d := newSchemaDiff()
	found := d.compare(old, after)
	if d.steps > maxSteps {
		cause := "'inputs_schema' changed in more ways than can be compared" + mayRefuse
		state := inputschema.ToData(after.Node, after.version.Text)
		return about(concern(Breaking, cause, keepInputs), format.InputsSchema.Name, state, format.InputsSchema.Name)
	}
	paths := map[*yamltree.Node][]any{}
	if found != nil {
		addPaths(paths, after.Node, []any{format.InputsSchema.Name})
	}
	return each(found, func(n narrowing) Concern { return n.concern(slices.Concat(paths[n.in.Node], n.steps)) })
}

func asksForProperties(s subschema) bool { return s.Applied("required") != nil }

// addPaths notes the first path that leads to each node.
func addPaths(paths map[*yamltree.Node][]any, node *yamltree.Node, path []any) {
	if paths[node] != nil {
		return
	}
	path = slices.Clip(path)
	paths[node] = path
	for i, item := range node.Items {
		addPaths(paths, item, append(path, i))
	}
	for _, pair := range node.Entries() {
		addPaths(paths, pair.Value, append(path, pair.Key.Text))
	}
}

// A narrowing is a keyword of the new schema that does not follow from the old schema.
type narrowing struct {
	// in and steps say where the keyword is.
	in      subschema
	steps   []any
	keyword string
	// what tells it from other narrowings of the same value: a keyword, or the name of a property.
	what string
	// names are the values that it narrows, such as ".servers[].port", from the value being compared.
	// A shared definition narrows several.
	names []string
	// lead and rest are the words before and after the names. effect ends the sentence if it is certain.
	lead, rest, effect string
	// isCertain says that some input which the old schema took is refused.
	isCertain bool
	// isInAlternative says that another alternative may take such an input instead.
	isInAlternative bool
	// state is what it asks of a value, where the words do not say it all.
	state any
	// lost has the choices that it no longer allows, if it is about those.
	lost []any
	// unset names the variables that it depends on and that have no value.
	unset []string
	// hasSecret says that its words may quote a secret, so that plainer ones must be used.
	hasSecret bool
}

// mostNames bounds the names of a narrowing, since references can multiply them.
const mostNames = 30

func (n narrowing) concern(path []any) Concern {
	if n.hasSecret {
		n.what = n.keyword
		n.lead = message.Quote(n.keyword) + " of "
		n.rest = " was added or changed"
		n.effect = refuses
	}
	if !n.isCertain {
		n.effect = mayRefuse
	}
	names := each(n.names, func(name string) string { return strings.TrimPrefix(name, ".") })
	owner := "'inputs_schema'"
	if n.isInAlternative && !n.isCertain {
		owner = "one alternative of " + owner
	}
	if quoted := each(slices.DeleteFunc(slices.Clone(names), isEmpty), quoteEnd); len(quoted) > 0 {
		if len(names) > mostNames {
			quoted[len(quoted)-1] = "others"
		}
		if len(quoted) < len(names) {
			quoted = append(quoted, "the whole input")
		}
		owner = message.And(quoted) + " in " + owner
	}
	cause := n.lead + owner + n.rest + n.effect
	concerns := concern(Breaking, message.Capitalised(cause), keepInputs)
	if n.unset != nil {
		concerns = needsVariables(message.Quote(n.what)+" of "+owner, n.unset)
	}
	subject := n.in.version.reader.mask("inputs_schema:" + names[0] + ":" + n.what)
	whole := about(concerns, subject, []any{names, n.state}, path...)[0]
	for _, choice := range n.lost {
		whole.Parts = append(whole.Parts, stateOf(Breaking, []any{names, path, choice}))
	}
	return whole
}

func isEmpty(text string) bool { return text == "" }
