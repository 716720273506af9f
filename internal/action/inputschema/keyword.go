package inputschema

import "slices"

// Holds says what a keyword's value is.
type Holds uint8

// The layouts of a keyword's value.
const (
	Data       Holds = iota // plain data, whose keys are not keywords
	Subschema               // one schema; before 2020-12, `items` may hold a list of them too
	SchemaList              // a list of schemas
	SchemaMap               // a mapping of the author's names to schemas
)

// A Keyword is a key that JSON Schema gives a meaning.
type Keyword struct {
	Name  string
	Help  string // one sentence of Markdown
	Holds Holds

	takes  shape
	drafts Draft
}

// A shape is the kind of value that a keyword takes.
type shape uint8

const (
	anything shape = iota
	subschemas
	aText
	aFlag
	aNumber
	aPositiveNumber
	aCount
	aList
	aNameList
	aNameListMap
	aTypeName
	aPattern
	aReference
	anIdentifier
	anAnchor
	aFlagMap
)

// keywords lists those of every draft, the most used first.
var keywords = [...]Keyword{
	{
		"type",
		"The kind of value that is allowed, or a list of kinds: `string`, `integer`, `number`, `boolean`, " +
			"`array`, `object` or `null`.",
		Data, aTypeName, always,
	},
	{"properties", "The schema of each named property of an object.", SchemaMap, subschemas, always},
	{"required", "The names of the properties that an object must have.", Data, aNameList, always},
	{"description", "Explains the value to a reader, and restricts nothing.", Data, aText, always},
	{
		"items",
		"The schema that every item of an array must fit, apart from those that `prefixItems` covers.",
		Subschema, subschemas, always,
	},
	{"enum", "The only values that are allowed.", Data, aList, always},
	{"default", "The value to assume where none is given, which validation does not fill in.", Data, anything, always},
	{
		"additionalProperties",
		"The schema of every property that `properties` and `patternProperties` do not cover; `false` forbids them.",
		Subschema, subschemas, always,
	},
	{"title", "A short name for the value, which restricts nothing.", Data, aText, always},
	{"minimum", "The lowest number that is allowed.", Data, aNumber, always},
	{"maximum", "The highest number that is allowed.", Data, aNumber, always},
	{"minLength", "The fewest characters that a string may have.", Data, aCount, always},
	{"maxLength", "The most characters that a string may have.", Data, aCount, always},
	{
		"pattern",
		"A regular expression that must match somewhere in a string; anchor it with `^` and `$` to match the whole.",
		Data, aPattern, always,
	},
	{
		"format",
		"Names what a string stands for, such as `date-time` or `email`, as a hint that validators need not enforce.",
		Data, aText, always,
	},
	{"minItems", "The fewest items that an array may have.", Data, aCount, always},
	{"maxItems", "The most items that an array may have.", Data, aCount, always},
	{"uniqueItems", "Whether the items of an array must all differ.", Data, aFlag, always},
	{"const", "The one value that is allowed.", Data, anything, since6},
	{"$ref", "Applies the schema at another place, such as `'#/$defs/stage'`.", Data, aReference, always},
	{
		"$defs",
		"Named schemas for `$ref` to point at, which have no effect by themselves.",
		SchemaMap, subschemas, since2019,
	},
	{"anyOf", "Schemas of which the value must fit at least one.", SchemaList, subschemas, always},
	{"oneOf", "Schemas of which the value must fit exactly one.", SchemaList, subschemas, always},
	{"allOf", "Schemas that the value must all fit.", SchemaList, subschemas, always},
	{"not", "A schema that the value must not fit.", Subschema, subschemas, always},
	{"examples", "Sample values for a reader, which restrict nothing.", Data, aList, since6},
	{
		"$schema",
		"The version of JSON Schema that this is written in, 2020-12 where none is named.",
		Data, anIdentifier, always,
	},
	{"exclusiveMinimum", "A number that the value must be above.", Data, aNumber, always},
	{"exclusiveMaximum", "A number that the value must be below.", Data, aNumber, always},
	{"multipleOf", "A number that must divide the value with nothing left over.", Data, aPositiveNumber, always},
	{
		"patternProperties",
		"For each regular expression, the schema of the properties whose names it matches.",
		SchemaMap, subschemas, always,
	},
	{"minProperties", "The fewest properties that an object may have.", Data, aCount, always},
	{"maxProperties", "The most properties that an object may have.", Data, aCount, always},
	{"propertyNames", "The schema that the name of every property must fit.", Subschema, subschemas, since6},
	{
		"prefixItems",
		"The schemas of the first items of an array, one for each position.",
		SchemaList, subschemas, draft2020,
	},
	{"contains", "A schema that at least one item of an array must fit.", Subschema, subschemas, since6},
	{"minContains", "The fewest items that must fit `contains`.", Data, aCount, since2019},
	{"maxContains", "The most items that may fit `contains`.", Data, aCount, since2019},
	{
		"if",
		"A condition: `then` applies to a value that fits it, and `else` to any other.",
		Subschema, subschemas, since7,
	},
	{"then", "The schema that applies where the value fits `if`.", Subschema, subschemas, since7},
	{"else", "The schema that applies where the value does not fit `if`.", Subschema, subschemas, since7},
	{
		"dependentRequired",
		"For each property, the others that an object must have along with it.",
		Data, aNameListMap, since2019,
	},
	{
		"dependentSchemas",
		"For each property, a schema that the whole object must fit where that property is present.",
		SchemaMap, subschemas, since2019,
	},
	{
		"unevaluatedProperties",
		"The schema of every property that no other keyword has evaluated, counting those under `allOf`, " +
			"`$ref` and the like.",
		Subschema, subschemas, since2019,
	},
	{
		"unevaluatedItems",
		"The schema of every item that no other keyword has evaluated, counting those under `allOf`, " +
			"`$ref` and the like.",
		Subschema, subschemas, since2019,
	},
	{"deprecated", "Whether the value is deprecated and should be avoided.", Data, aFlag, since2019},
	{"readOnly", "Whether the value is only ever sent by its owner, never to it.", Data, aFlag, since7},
	{
		"writeOnly",
		"Whether the value is only ever sent to its owner and never shown again, like a password.",
		Data, aFlag, since7,
	},
	{"$comment", "A note for those who maintain the schema.", Data, aText, since7},
	{"$id", "The address of this schema, which the references inside it are relative to.", Data, anIdentifier, since6},
	{"$anchor", "A name by which `$ref: '#name'` finds this schema.", Data, anAnchor, since2019},
	{"contentMediaType", "The media type of what a string holds, such as `application/json`.", Data, aText, since7},
	{"contentEncoding", "How a string encodes binary content, such as `base64`.", Data, aText, since7},
	{
		"contentSchema",
		"Describes the content of a string once it is decoded, and restricts nothing.",
		Subschema, subschemas, since2019,
	},
	{
		"$dynamicRef",
		"Like `$ref`, but goes to the outermost `$dynamicAnchor` of that name that validation has passed through.",
		Data, aReference, draft2020,
	},
	{
		"$dynamicAnchor",
		"A name for `$dynamicRef` to find, which a schema that extends this one can take over.",
		Data, anAnchor, draft2020,
	},
	{
		"$vocabulary",
		"In a metaschema, the sets of keywords that it uses and whether each is required.",
		Data, aFlagMap, since2019,
	},

	{
		"definitions",
		"Named schemas for `$ref` to point at, called `$defs` since 2019-09.",
		SchemaMap, subschemas, before2019,
	},
	{
		"dependencies",
		"For each property, a schema or the other names that it needs, " +
			"split into `dependentSchemas` and `dependentRequired` since 2019-09.",
		SchemaMap, subschemas, before2019,
	},
	{
		"additionalItems",
		"The schema of the items beyond a list of `items`, replaced by `items` beside `prefixItems` in 2020-12.",
		Subschema, subschemas, always &^ draft2020,
	},
	{"id", "The address of this schema in draft 4, called `$id` since.", Data, anIdentifier, draft4},
	{"$recursiveRef", "The forerunner of `$dynamicRef` in 2019-09.", Data, aReference, draft2019},
	{"$recursiveAnchor", "The forerunner of `$dynamicAnchor` in 2019-09.", Data, aFlag, draft2019},
}

// Keywords returns the keywords of JSON Schema 2020-12, the most used first.
func Keywords() []Keyword {
	var current []Keyword
	for _, keyword := range &keywords {
		if keyword.drafts&draft2020 != 0 {
			current = append(current, keyword)
		}
	}
	return current
}

// Lookup finds a keyword of any draft, or returns nil.
// It scans, since most searches end at the first few entries and a map would have to be built.
func Lookup(name string) *Keyword {
	for i := range keywords {
		if keywords[i].Name == name {
			return &keywords[i]
		}
	}
	return nil
}

// IsFlag reports whether the keyword's value is true or false.
func (k *Keyword) IsFlag() bool { return k.takes == aFlag }

// IsCount reports whether the keyword bounds a length, or a number of items or properties.
func (k *Keyword) IsCount() bool { return k.takes == aCount }

// IsReference reports whether the keyword is $ref or one of its dynamic forms.
func (k *Keyword) IsReference() bool { return k.takes == aReference }

// takesText reports whether the keyword's value can be text.
func (k *Keyword) takesText() bool {
	return slices.Contains([]shape{anything, aText, aTypeName, aPattern, aReference, anIdentifier, anAnchor}, k.takes)
}

// IsAssertion reports whether the keyword restricts a value by itself, with no subschema.
// `format` and the content keywords only describe.
func (k *Keyword) IsAssertion() bool {
	switch k.takes {
	case aTypeName, aNameList, aNameListMap, aNumber, aPositiveNumber, aCount, aPattern:
		return true
	}
	return k.Name == "enum" || k.Name == "const" || k.Name == "uniqueItems"
}

// CanRefuse reports whether the keyword has a say in validation, by itself or through its subschemas.
func (k *Keyword) CanRefuse() bool {
	isContainer := k.Name == "$defs" || k.Name == "definitions" || k.Name == "contentSchema"
	return k.IsAssertion() || k.IsReference() || k.Holds != Data && !isContainer
}

// isReadIn reports whether the keyword has an effect in a draft. The later metaschemas
// still describe two keywords that they retired, since those remain in common use.
func (k *Keyword) isReadIn(draft Draft) bool { return k.drafts&draft != 0 || k.drafts == before2019 }

// AppliesInPlace reports whether the keyword's subschemas apply to the value itself and not a part of it.
func (k *Keyword) AppliesInPlace() bool {
	switch k.Name {
	case "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas", "dependencies":
		return true
	}
	return k.IsReference()
}

// A Type is a value of the keyword `type`.
type Type struct {
	Name string
	Help string // one sentence of Markdown
}

var types = [...]Type{
	{"string", "Text."},
	{"integer", "A whole number."},
	{"number", "Any number, whole or not."},
	{"boolean", "Either `true` or `false`."},
	{"array", "A list of values."},
	{"object", "A mapping of names to values."},
	{"null", "The null value, whose type needs quotes in YAML: `\"null\"`."},
}

// Types returns the seven types of JSON Schema.
func Types() []Type { return types[:] }

func typeNames() []string {
	names := make([]string, len(types))
	for i, t := range types {
		names[i] = t.Name
	}
	return names
}

func isTypeName(name string) bool {
	return slices.ContainsFunc(types[:], func(t Type) bool { return t.Name == name })
}

// Formats returns the values of `format` that 2020-12 defines, the most used first.
func Formats() []string {
	return []string{
		"date-time", "date", "time", "duration", "email", "uri", "uuid", "hostname", "ipv4", "ipv6",
		"regex", "uri-reference", "uri-template", "json-pointer", "relative-json-pointer",
		"idn-email", "idn-hostname", "iri", "iri-reference",
	}
}

// OnlyDescribes reports whether the keyword neither checks a value nor leads to a subschema.
func (k *Keyword) OnlyDescribes() bool {
	return !k.IsAssertion() && !k.IsReference() && k.Holds == Data
}
