package policy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file finds the schemas that are valid, and cannot do what they say. Some are errors, and others notes.

// maxExpansion is how many subschemas a schema may have with its references written out.
const maxExpansion = 10_000

func (r *parser) checkSchema(key *format.Key, name *yamltree.Node, schema *inputschema.Schema) {
	if expansion(schema.Root, map[*inputschema.Part]int{}) > maxExpansion {
		cause := "The references in the schema of " + message.Quote(key.Name) + " multiply"
		r.report(name.Span, cause+", so it takes too much work to apply", "Simplify the schema")
		return
	}
	for _, part := range schema.Parts {
		r.checkPart(part)
	}
	if len(schema.Root.Node.Entries()) == 0 {
		r.note(schema.Root.Node.Span, "{} takes any value, also none", anyTextHelp)
	}
	r.checkAgainstKey(key, schema.Root, map[*inputschema.Part]bool{})
}

const anyTextHelp = "To require a text, write {type: string}"

// checkBans finds a required key whose whole schema is a pattern under not. That also refuses the key if it is not
// set, since a pattern takes all but text.
func (r *parser) checkBans(p *Policy) {
	conditions := p.When()
	for _, c := range p.require {
		root := c.schema.Root
		isBan := len(root.Node.Entries()) == 1 && root.Value("not") != nil
		if !isBan || !c.key.Nullable || conditions[c.key] != nil {
			continue
		}
		if banned := root.Edges[0].To; banned.Value("pattern") != nil && len(banned.Node.Entries()) == 1 {
			cause := "This also refuses " + message.Quote(c.key.Name) + " if it is not set, since null fits any pattern"
			r.note(banned.Node.FirstKey(), cause, "Add 'type: string' beside 'pattern'")
		}
	}
}

// expansion counts the subschemas that a part leads to, once for each way there. A loop counts once.
func expansion(part *inputschema.Part, sizes map[*inputschema.Part]int) int {
	if sizes[part] == 0 {
		sizes[part] = 1
		size := 1
		for _, e := range part.Edges {
			size = min(size+expansion(e.To, sizes), maxExpansion+1)
		}
		sizes[part] = size
	}
	return sizes[part]
}

func (r *parser) checkPart(part *inputschema.Part) {
	if part.Foreign != "" {
		cause := "The schema needs the document " + message.Quote(part.Foreign) +
			", and other documents are never opened"
		r.report(part.Node.FirstKey(), cause, "Write the schema here")
	}
	for _, pair := range part.Node.Entries() {
		switch {
		case inputschema.Lookup(pair.Key.Text) == nil && !strings.HasPrefix(pair.Key.Text, "x-"):
			const help = "Use a keyword such as type, enum, pattern, contains, items, properties or not"
			key := message.Quote(pair.Key.Text)
			r.report(pair.Key.Span, "The key "+key+" is not a JSON Schema keyword, so it would check nothing", help)
		case pair.Key.Text == "format":
			r.note(pair.Key.Span, "'format' would check nothing, since it only describes a value", "Use 'pattern'")
		case pair.Key.Text == "pattern":
			if invalid := re.Check(pair.Value.Text); invalid != nil && invalid.Fixes == nil {
				r.report(pair.Value.Span, "Python's re refuses the pattern: "+invalid.Cause, invalid.Help)
			}
			if strings.Contains(pair.Value.Text, "\b") {
				const cause = `In double quotes \b is a backspace character, not a word boundary`
				r.note(pair.Value.Span, cause, "Use single quotes")
			}
			for variable := range loader.References(pair.Value.Text) {
				r.note(pair.Value.Span, "A policy does not substitute ${"+variable.Name+"}", "Write its value")
			}
		}
	}
}

// checkAgainstKey looks for values and keys that an action can never have, in the parts about a key's whole value.
func (r *parser) checkAgainstKey(key *format.Key, part *inputschema.Part, seen map[*inputschema.Part]bool) {
	if seen[part] {
		return
	}
	seen[part] = true
	r.checkKeywordTypes(key, part)
	mayBeBoolean := key.Type == format.Boolean || key.Type == format.AnyArgumentValue
	if part.Node.Kind == yamltree.Bool && mayBeBoolean {
		const cause = "Inside a schema true takes any value and false none, so this is not the key's value"
		r.note(part.Node.Span, cause, "Write {const: "+strconv.FormatBool(part.Node.Bool())+"}")
	}
	if constant, found := part.Node.Entry("const"); found {
		r.checkValue(key, constant)
	}
	if enum, found := part.Node.Entry("enum"); found {
		if len(enum.Value.Items) == 0 {
			r.report(enum.ValueSpan(), "A list gives the values to choose from, and this one is empty",
				"Add a value, or write {maxItems: 0} for an empty list")
		}
		for _, item := range enum.Value.Items {
			r.checkValue(key, yamltree.Pair{Key: enum.Key, Value: item})
		}
	}
	for _, e := range part.Edges {
		switch name := e.Keyword.Name; {
		case e.Keyword.AppliesInPlace():
			r.checkAgainstKey(key, e.To, seen)
		case key == format.Arguments && (name == "items" || name == "contains"):
			r.checkArgument(e.To, seen)
		}
	}
}

func (r *parser) checkValue(key *format.Key, pair yamltree.Pair) {
	value := pair.Value
	wanted := key.Type.String()
	help := "Change the value"
	fits := false
	switch key.Type {
	case format.AnyArgumentValue, format.Mapping:
		return
	case format.Enum:
		if slices.Contains(key.Values(), value.Text) {
			return
		}
		wanted = message.Or(message.QuoteEach(key.Values()))
	case format.Boolean:
		fits = value.Kind == yamltree.Bool
	case format.Number:
		fits = value.IsNumber()
	case format.Text, format.Namespaced, format.Identifier:
		fits = value.Kind == yamltree.String
		if value.Kind == yamltree.Bool {
			help = anyTextHelp
		}
	case format.TextList:
		fits = value.IsList()
		help = "To ask for one item, write {contains: {const: …}}"
	case format.ArgumentList:
		fits = value.IsList()
		help = oneArgumentHelp
	}
	if !fits && (!key.Nullable || value.Kind != yamltree.Null) {
		cause := message.Quote(key.Name) + " is always " + wanted + ", so it is never " + inputschema.Describe(value)
		r.report(pair.ValueSpan(), cause, help)
	} else if value.Kind == yamltree.String {
		r.checkName(key, pair)
	}
}

// checkName finds a glob where a name is wanted, a text that no value is once it is stripped, and a misspelt profile.
func (r *parser) checkName(key *format.Key, pair yamltree.Pair) {
	const globHelp = `To match several names, write a pattern, as in {pattern: "^ops/"}`
	name := pair.Value.Text
	switch what := message.Quote(key.Name); {
	case key.Type == format.Namespaced && name == "required":
		r.report(pair.ValueSpan(), what+" is always namespace/name, so it is never 'required'", anyTextHelp)
	case key.Type == format.Namespaced && !format.IsNamespaced(name):
		r.report(pair.ValueSpan(), what+" is always namespace/name, so it is never "+message.Quote(name), globHelp)
	case key == format.AutomationProfile && strings.Contains(name, "*"):
		r.note(pair.ValueSpan(), what+" is never "+message.Quote(name), globHelp)
	case key == format.AutomationProfile && strings.Contains(name, ","):
		r.note(pair.ValueSpan(), what+" is never "+message.Quote(name), "List several as in {enum: [a, b]}")
	case name != strings.TrimSpace(name):
		r.note(pair.ValueSpan(), what+" is stripped, so it never equals a text with white space at an end",
			"Remove that; after | or >, a hyphen removes the last line break")
	}
	meant, isNear := message.Closest(name, key.Values())
	isMisspelt := isNear && meant != name && !format.IsNamespaced(name)
	if key == format.AutomationProfile && isMisspelt {
		r.misspelt(pair.Value, "No built-in profile is called "+message.Quote(name), meant)
	}
}

// checkKeywordTypes finds a keyword for another type of value than the key has. JSON Schema ignores those.
func (r *parser) checkKeywordTypes(key *format.Key, part *inputschema.Part) {
	var ownType string
	var meant map[string]string
	switch key.Type {
	case format.AnyArgumentValue:
		return
	case format.Mapping:
		ownType = "object"
	case format.Number:
		ownType = "number"
	case format.Enum:
		ownType = "string"
	case format.TextList, format.ArgumentList:
		ownType = "array"
		meant = map[string]string{"minLength": "minItems", "maxLength": "maxItems", "pattern": "{items: {pattern: …}}"}
	case format.Text, format.Namespaced, format.Identifier:
		ownType = "string"
		meant = map[string]string{"minItems": "minLength", "maxItems": "maxLength", "contains": "pattern"}
	}
	for _, pair := range part.Node.Entries() {
		restricted := inputschema.RestrictedType(pair.Key.Text)
		if restricted == "" || restricted == ownType {
			continue
		}
		since := message.Quote(key.Name) + " is " + key.Type.String()
		cause := message.Quote(pair.Key.Text) + " would check nothing, since " + since
		if other, isRefused := meant[pair.Key.Text]; isRefused {
			r.report(pair.Key.Span, cause, "Use "+other)
		} else {
			r.note(pair.Key.Span, cause, "It applies only to "+restricted+"s")
		}
	}
}
