package validate

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

const typicalSchema = `
properties:
  targets: {type: array, items: {type: object, properties: {host: {type: string}}, required: [host, role]}}
  strategy: {type: string, enum: [rolling, canary, recreate]}
required: [targets]
`

func read(tb testing.TB, text string) *inputschema.Schema {
	return inputschema.Read(parse(tb, text), strings.Clone, nil)
}

func parse(tb testing.TB, text string) *yamltree.Node {
	tb.Helper()
	doc := yamltree.Parse(text)
	if len(doc.Problems) > 0 {
		tb.Fatalf("%s: %s", text, doc.Problems[0].Cause)
	}
	return doc.Root
}

// lines writes each problem as "text at fault: cause. help".
func lines(text string, problems []source.Problem) []string {
	var written []string
	for _, problem := range problems {
		written = append(written, problem.Span.In(text)+": "+problem.Cause+". "+problem.Help)
	}
	return written
}

// numbered joins a line for each number below n. In the format, %[1]d is the number and %[2]d the next.
func numbered(n int, format string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("%[1]d", strconv.Itoa(i), "%[2]d", strconv.Itoa(i+1)).Replace(format) + "\n")
	}
	return out.String()
}

func doubling(applicator string) string {
	return "$ref: '#/$defs/d0'\n$defs:\n  d40: {type: string}\n" +
		numbered(40, "  d%[1]d: {"+applicator+": [{$ref: '#/$defs/d%[2]d'}, {$ref: '#/$defs/d%[2]d'}]}")
}

func TestValidate(t *testing.T) {
	const pets = `oneOf: [{properties: {kind: {const: cat}, lives: {maximum: 9}}}, {properties: {kind: {const: dog}}, required: [breed]}]`
	for _, test := range []struct {
		schema, instance string
		want             []string
	}{
		{typicalSchema, `{targets: [{host: a, role: b}], strategy: canary}`, nil},
		{typicalSchema, `{targets: [{host: 1}, 2], strategy: canery}`, []string{
			"host: The property 'role' is missing. Add it, since the schema requires it",
			"1: The property 'host' must be a string, not the number 1. Put it in quotes",
			"2: Item 2 of 'targets' must be an object, not the number 2. Change the value",
			"canery: The property 'strategy' must be 'rolling', 'canary' or 'recreate', not the text 'canery'. Did you mean 'canary'?",
		}},
		{typicalSchema, `{}`, []string{"{}: The property 'targets' is missing. Add it, since the schema requires it"}},
		{typicalSchema, `targets:`, []string{"targets: The property 'targets' must be an array, not null. Change the value"}},
		{`{properties: {name: true}, patternProperties: {'^(?!x)_': true}, additionalProperties: false}`, `{_a: 1, nmae: 2, other: 3}`, []string{
			"nmae: The property 'nmae' is not one that the schema allows. Did you mean 'name'?",
			"other: The property 'other' is not one that the schema allows. Remove it, or use 'name'",
		}},
		{`{allOf: [{properties: {a: {minimum: 1}}}], unevaluatedProperties: false}`, `a: 0`, []string{"0: The property 'a' must be at least 1, not 0. Raise it"}},
		{`unevaluatedProperties: {type: string}`, `{"": 1, a/b%~: 2}`, []string{
			"1: The property '' must be a string, not the number 1. Put it in quotes",
			"2: The property 'a/b%~' must be a string, not the number 2. Put it in quotes",
		}},
		{`propertyNames: {maxLength: 1}`, `ab: 1`, []string{"ab: The name 'ab' must have at most 1 character, not 2. Shorten it"}},
		{`properties: {old: false}`, `old: 1`, []string{"old: The property 'old' is not allowed. Remove it"}},
		{`dependentRequired: {card: [cvc]}`, `card: 1`, []string{"card: The property 'cvc' is missing. Add it, since 'card' needs it"}},
		{`uniqueItems: true`, `[1, a, 1.0]`, []string{"1.0: Item 3 repeats item 1. Remove it, since the items must all differ"}},
		{`contains: {const: a}`, `[b]`, []string{"[b]: The input must include 'a'. Add what is missing"}},
		{`{$schema: 'http://json-schema.org/draft-04/schema', anyOf: [{maximum: 1}, {minimum: 9, exclusiveMinimum: false}]}`, `5`, []string{
			"5: The input must be at most 1, or be at least 9. Change it to fit one of these",
		}},
		{`allOf: [{minimum: 2}, {minimum: 2}]`, `1`, []string{"1: The input must be at least 2, not 1. Raise it"}},
		{`{$schema: 'http://json-schema.org/draft-04/schema#', maximum: 1, exclusiveMaximum: true}`, `1`, []string{"1: The input must be below 1, not 1. Lower it"}},
		{`{multipleOf: 0.1, maximum: .inf}`, `0.3`, nil},
		{`maxLength: 1.0e+30`, `a`, nil},
		{`type: number`, `.nan`, []string{".nan: The input is NaN, which JSON does not have. Write a number"}},
		{`pattern: '^(?<a>x)\k<a>$'`, `xy`, []string{`xy: The input must match '^(?<a>x)\k<a>$', and 'xy' does not. Change it to match the pattern`}},
		{`{allOf: [{}, {$ref: '#/$defs/any'}], $defs: {any: {}}}`, `a`, nil},
		{`format: email`, `x`, nil},
		{`{$schema: 'http://json-schema.org/draft-07/schema#', format: email}`, `x`, nil},

		{`anyOf: [{type: integer}, {const: auto}, {type: 'null'}]`, `[]`, []string{"[]: The input must be an integer, null or 'auto', not a list. Change the value"}},
		{`anyOf: [{type: integer, minimum: 1}, {type: 'null'}]`, `0`, []string{"0: The input must be at least 1, not 0. Raise it"}},
		{`anyOf: [{required: [url]}, {required: [host, port]}]`, `a: 1`, []string{"a: The input needs 'url' or 'host' with 'port'. Add one of them"}},
		{`anyOf: [{enum: [a, b]}, {pattern: ^x}]`, `c`, []string{"c: The input must be 'a' or 'b', or match '^x'. Change it to fit one of these"}},
		{`anyOf: [{maximum: 1}, {minimum: 9}]`, `5`, []string{
			"5: The input must be at most 1, or be at least 9. Change it to fit one of these",
		}},
		{`oneOf: [{minimum: 1}, {maximum: 9}]`, `5`, []string{"5: The input fits more than one of the alternatives of 'oneOf'. Change it to fit exactly one"}},
		{pets, `{kind: cat, lives: 10}`, []string{"10: The property 'lives' must be at most 9, not 10. Lower it"}},
		{pets, `{kind: fish}`, []string{"fish: The property 'kind' must be 'cat' or 'dog', not the text 'fish'. Change the value"}},
	} {
		problems, err := Inputs(read(t, test.schema), parse(t, test.instance))
		if got := lines(test.instance, problems); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("%s on %s:\n got %q, %v\nwant %q", test.schema, test.instance, got, err, test.want)
		}
	}
}

func TestJSONInstance(t *testing.T) {
	schema := read(t, `prefixItems: [{const: 1000}, {type: string}, {maxLength: 1}, {type: number}, {type: 'null'}]`)
	const instance = `[1e3, "1e3", "\ud83d\ude00", -1E-2, null]`
	if problems, err := Inputs(schema, yamltree.ParseJSON(instance).Root); err != nil || problems != nil {
		t.Errorf("as JSON: %v, %v", problems, err)
	}
	if problems, err := Inputs(schema, parse(t, instance)); err != nil || len(problems) != 3 {
		t.Errorf("as YAML: %v, %v, want 3 problems", problems, err)
	}
}

func TestValidateGivesNoVerdict(t *testing.T) {
	// Were this file opened, there would be a verdict.
	file := filepath.Join(t.TempDir(), "other.json")
	if err := os.WriteFile(file, []byte("{}"), 0o600); err != nil {
		t.Fatal(err)
	}
	address := strconv.Quote("file://" + filepath.ToSlash(file))
	for schema, want := range map[string]string{
		"$ref: " + address:                     "needs the document",
		"$schema: " + address:                  "needs the document",
		"properties: {unused: {$ref: a.json}}": "needs the document 'a.json'",
		"type: str":                            "is not a valid JSON Schema: JSON Schema has no type 'str'",
		"$ref: '#'":                            "leads back to itself",
		"enum: ['${STAGE}']":                   "a variable that is not set",
		"$ref: '${BASE}'":                      "a variable that is not set",
		`propertyNames: {pattern: '\p{L}'}`:    "cannot be run",
		doubling("anyOf"):                      "too much work",
		doubling("allOf"):                      "too much work",
		"$ref: '#/d0'\nd200: {}\n" + numbered(200, "d%[1]d: {$ref: '#/d%[2]d'}"): "more than 100",
	} {
		if problems, err := Inputs(read(t, schema), parse(t, "a: 1")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, %v, want an error that says %q", schema, problems, err, want)
		}
	}
}

func TestSlowPatternEndsValidation(t *testing.T) {
	instance := parse(t, "["+strings.Repeat(strings.Repeat("a", 60)+"!, ", 1000)+"]")
	problems, err := Inputs(read(t, `items: {pattern: '^(a+)+$'}`), instance)
	if err != nil || len(problems) != 1 || !strings.Contains(problems[0].Cause, "too many steps") {
		t.Errorf("got %v, %v, want one problem with the pattern", problems, err)
	}
}

func TestEachOfManyPropertiesGetsItsVerdict(t *testing.T) {
	const count = 2000
	schema, zero := read(t, "properties:\n"+numbered(count, "  p%[1]d: {minimum: %[2]d}")), parse(t, "0")
	validator := New(schema)
	for i := range count {
		property, _ := schema.Property("p" + strconv.Itoa(i))
		if problems, _ := validator.Default(property.To, zero, strings.TrimSpace); len(problems) != 1 {
			t.Fatalf("property %d does not refuse 0", i)
		}
	}
}

func BenchmarkValidate(b *testing.B) {
	for _, test := range []struct{ name, schema, instance string }{
		{"typical", typicalSchema, "targets: [{host: a, role: b}]"},
		{"20000 items", typicalSchema, "targets:\n" + numbered(20_000, "- {host: h%[1]d, role: b}")},
		{"20000 misspelt", "additionalProperties: false\nproperties:\n" + numbered(20_000, "  property_%[1]d: {type: integer}"), numbered(20_000, "propretty_%[1]d: 1")},
		{"doubling anyOf", doubling("anyOf"), "a: 1"},
		{"doubling allOf", doubling("allOf"), "a: 1"},
		{"doubling on a large input", doubling("anyOf"), numbered(20_000, "- %[1]d")},
		{"doubling on each item", "items: {$ref: '#/$defs/d0'}\n" + strings.SplitN(doubling("anyOf"), "\n", 2)[1], numbered(20_000, "- %[1]d")},
	} {
		b.Run(test.name, func(b *testing.B) {
			schema, instance := read(b, test.schema), parse(b, test.instance)
			b.ReportAllocs()
			for b.Loop() {
				_, _ = Inputs(schema, instance)
			}
		})
	}
}
