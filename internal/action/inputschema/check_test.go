package inputschema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

func parse(tb testing.TB, text string) *yamltree.Node {
	tb.Helper()
	doc := yamltree.Parse(text)
	if len(doc.Problems) > 0 {
		tb.Fatalf("%s: %s", text, doc.Problems[0].Cause)
	}
	return doc.Root
}

func check(t *testing.T, text string, expand func(string) string) []source.Problem {
	return Read(parse(t, text), expand, yamledit.New(yamltree.Parse(text))).Problems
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
		out.WriteString(strings.NewReplacer("%[1]d", fmt.Sprint(i), "%[2]d", fmt.Sprint(i+1)).Replace(format) + "\n")
	}
	return out.String()
}

func doubling(applicator string) string {
	return "$ref: '#/$defs/d0'\n$defs:\n  d40: {type: string}\n" +
		numbered(40, "  d%[1]d: {"+applicator+": [{$ref: '#/$defs/d%[2]d'}, {$ref: '#/$defs/d%[2]d'}]}")
}

func TestKeywordTable(t *testing.T) {
	meta := draft2020.metaschema()
	var want, got []string
	for _, vocabulary := range meta.AllOf {
		for name := range vocabulary.Ref.Properties {
			want = append(want, name)
		}
	}
	for _, keyword := range Keywords() {
		got = append(got, keyword.Name)
	}
	slices.Sort(want)
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("Keywords() = %v, and the metaschema has %v", got, want)
	}
	if keyword := Lookup("definitions"); keyword == nil || keyword.Holds != SchemaMap {
		t.Errorf("Lookup(definitions) = %v", keyword)
	}
}

func TestFixes(t *testing.T) {
	for schema, want := range map[string]string{
		`type: str`:                     `type: string`,
		`type: float`:                   `type: number`,
		`type: [dict, string]`:          `type: [object, string]`,
		`type: null`:                    `type: "null"`,
		`type: date`:                    "",
		`minLength: "5"`:                `minLength: 5`,
		`minLength: "-5"`:               "",
		`maximum: 1e3`:                  `maximum: 1000`,
		`maximum: "nan"`:                "",
		`uniqueItems: "True"`:           `uniqueItems: true`,
		`additionalProperties: "false"`: `additionalProperties: false`,
		`items: str`:                    `items: {type: string}`,
		`required: [404]`:               `required: ["404"]`,
		`required: a`:                   `required: [a]`,
		`required: a, b`:                "",
		`properties: {a: {type: string}, b: {$ref: '#/properties'}}`: "",
		`requried: [a]`:                  `required: [a]`,
		`$ref: #/a`:                      `$ref: "#/a"`,
		`{requried: [a], required: [b]}`: "",
		`{$defs: {a b: {}}, $ref: '#/definitions/a-b'}`: `{$defs: {a b: {}}, $ref: '#/$defs/a%20b'}`,
		`{$defs: {stage: {}}, $ref: '#$defs/stage'}`:    `{$defs: {stage: {}}, $ref: '#/$defs/stage'}`,
		`{$defs: {stage: {}}, $ref: $defs/stage}`:       `{$defs: {stage: {}}, $ref: "#/$defs/stage"}`,
		`{$defs: {stage: {}}, $ref: '/$defs/stage'}`:    `{$defs: {stage: {}}, $ref: '#/$defs/stage'}`,
		`{$defs: {stage: {}}, $ref: '#stage'}`:          `{$defs: {stage: {}}, $ref: '#/$defs/stage'}`,
	} {
		problems := check(t, schema, nil)
		if len(problems) != 1 {
			t.Errorf("%s: got %q, want one problem", schema, lines(schema, problems))
			continue
		}
		got := ""
		for _, fix := range problems[0].Fixes {
			got = source.Apply(schema, fix.Edits)
		}
		if got != want {
			t.Errorf("%s: the fix gives %q, want %q", schema, got, want)
		}
	}
}

func TestTwoTyposForOneKeywordGetOneFix(t *testing.T) {
	problems := check(t, `{min_length: 1, minlength: 2}`, nil)
	if len(problems) != 2 || problems[0].Fixes == nil || problems[1].Fixes != nil {
		t.Errorf("got %+v", problems)
	}
}

func TestVariables(t *testing.T) {
	expand := strings.NewReplacer("${GOOD}", "string", "${BAD}", "str").Replace
	const schema = `anyOf: [{type: '${GOOD}'}, {type: '${BAD}'}, {type: '${UNSET}'}]`
	problems := check(t, schema, expand)
	if len(problems) != 1 || problems[0].Span.In(schema) != "'${BAD}'" || problems[0].Fixes != nil {
		t.Errorf("got %q, want one problem at ${BAD}, with no fix", lines(schema, problems))
	}
}

func TestAVariableForAKeywordThatTakesNoText(t *testing.T) {
	for schema, want := range map[string]int{
		`maximum: ${V}`:                    1,
		`uniqueItems: ${V}`:                1,
		`enum: ${V}`:                       1,
		`required: ${V}`:                   1,
		`properties: ${V}`:                 1,
		`additionalProperties: ${V}`:       1,
		`{const: "${V}", pattern: "${V}"}`: 0,
		`{enum: ["${V}"], title: "${V}"}`:  0,
		`{$schema: "http://json-schema.org/draft-07/schema", minContains: "${V}"}`: 0,
	} {
		for _, value := range []string{"${V}", "5"} {
			problems := check(t, schema, strings.NewReplacer("${V}", value).Replace)
			if len(problems) != want || want > 0 && problems[0].Fixes != nil {
				t.Errorf("%s with %s: got %q, want %d with no fix", schema, value, lines(schema, problems), want)
			}
		}
	}
}

func TestAReferenceToAnotherDocumentIsFine(t *testing.T) {
	for _, address := range []string{"definitions/stage.json", "stage", "definitions/other", "a.json#/definitions/stage"} {
		schema := "{definitions: {stage: {}}, $ref: '" + address + "'}"
		if problems := check(t, schema, nil); len(problems) > 0 {
			t.Errorf("%s: got %q", schema, lines(schema, problems))
		}
	}
}

func TestLoops(t *testing.T) {
	for schema, want := range map[string]int{
		`$ref: '#'`:                                           1,
		`not: {$ref: '#'}`:                                    1,
		`{if: true, then: {$ref: '#'}}`:                       1,
		`dependentSchemas: {a: {$ref: '#'}}`:                  1,
		`{$dynamicAnchor: a, $dynamicRef: '#a'}`:              1,
		`$defs: {a: &r {$ref: '#/$defs/b'}, b: *r}`:           1,
		`then: {$ref: '#'}`:                                   0,
		`items: {$ref: '#'}`:                                  0,
		`propertyNames: {$ref: '#'}`:                          0,
		`$defs: {a: {$ref: '#'}}`:                             0,
		`{allOf: [{$ref: '#/x'}, {$ref: '#/x'}], x: {}}`:      0,
		`{$defs: {a: {$ref: '#/x'}}, x: {$ref: '#/$defs/a'}}`: 1,
		doubling("allOf"):                                     0,
	} {
		if problems := check(t, schema, nil); len(problems) != want {
			t.Errorf("%s: got %q, want %d", schema, lines(schema, problems), want)
		}
	}
}

func TestSharedSubschemasAreReadOnce(t *testing.T) {
	text := "$defs:\n  a0: &a0 {type: str}\n" + numbered(15, "  a%[2]d: &a%[2]d {allOf: [*a%[1]d, *a%[1]d]}")
	if schema := Read(parse(t, text), nil, nil); len(schema.Parts) != 17 || len(schema.Problems) != 1 {
		t.Errorf("read %d subschemas with %d problems, want 17 with 1", len(schema.Parts), len(schema.Problems))
	}
}

const typicalSchema = `
type: object
properties:
  targets:
    type: array
    items:
      type: object
      properties:
        host: {type: string}
        role: {type: string}
      required: [host, role]
  strategy: {type: string, enum: [rolling, canary, recreate]}
required: [targets]
`

func BenchmarkRead(b *testing.B) {
	for _, test := range []struct{ name, schema string }{
		{"typical", typicalSchema},
		{"asks the metaschema", "minimum: 0.5"},
		{"doubling", doubling("allOf")},
		{"20000 faults", "properties:\n" + numbered(20_000, "  p%[1]d: {type: str, max_length: 1, $ref: '#/properties/q%[1]d'}")},
		{"chain of 100000", "$defs:\n" + numbered(100_000, "  d%[1]d: {$ref: '#/$defs/d%[2]d'}")},
	} {
		b.Run(test.name, func(b *testing.B) {
			schema := parse(b, test.schema)
			b.ReportAllocs()
			for b.Loop() {
				Read(schema, nil, nil)
			}
		})
	}
}
