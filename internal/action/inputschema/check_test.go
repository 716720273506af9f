package inputschema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

func parse(tb testing.TB, text string) *yamltree.Node {
	tb.Helper()
	doc := yamltree.Parse(text)
	if len(doc.Faults) > 0 {
		tb.Fatalf("%s: %s", text, doc.Faults[0].Cause)
	}
	return doc.Root
}

// told writes each problem as "text at fault: cause. help".
func told(text string, problems []Problem) []string {
	var lines []string
	for _, problem := range problems {
		lines = append(lines, problem.Span.In(text)+": "+problem.Cause+". "+problem.Help)
	}
	return lines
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
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("Keywords() = %v, and the metaschema has %v", got, want)
	}
	if keyword, found := Lookup("definitions"); !found || keyword.Holds != SchemaMap {
		t.Errorf("Lookup(definitions) = %v, %v", keyword, found)
	}
}

func TestFixes(t *testing.T) {
	const none = "(none)"
	for _, test := range []struct{ schema, at, want string }{
		{`type: str`, "str", "string"},
		{`type: float`, "float", "number"},
		{`type: [dict, string]`, "dict", "object"},
		{`type: null`, "null", `"null"`},
		{`type: date`, "date", none},
		{`minLength: "5"`, `"5"`, "5"},
		{`minLength: "-5"`, `"-5"`, none},
		{`maximum: 1e3`, "1e3", "1000"},
		{`maximum: "nan"`, `"nan"`, none},
		{`uniqueItems: "True"`, `"True"`, "true"},
		{`additionalProperties: "false"`, `"false"`, "false"},
		{`items: str`, "str", "{type: string}"},
		{`required: [404]`, "404", "404"},
		{`required: a, b`, "a, b", none},
		{`requried: [a]`, "requried", "required"},
		{`{requried: [a], required: [b]}`, "requried", none},
		{`{$defs: {a b: {}}, $ref: '#/definitions/a-b'}`, "'#/definitions/a-b'", "#/$defs/a%20b"},
		{`{$defs: {stage: {}}, $ref: '#$defs/stage'}`, "'#$defs/stage'", "#/$defs/stage"},
		{`{$defs: {stage: {}}, $ref: '#stage'}`, "'#stage'", "#/$defs/stage"},
	} {
		problems := Check(parse(t, test.schema), nil)
		if len(problems) != 1 || problems[0].Span.In(test.schema) != test.at {
			t.Errorf("%s: got %q, want one problem at %s", test.schema, told(test.schema, problems), test.at)
			continue
		}
		got := none
		if fix := problems[0].Fix; fix != nil {
			got = fix.Text
		}
		if got != test.want {
			t.Errorf("%s: the fix writes %s, want %s", test.schema, got, test.want)
		}
	}
}

func TestTwoSlipsForOneKeywordGetOneFix(t *testing.T) {
	problems := Check(parse(t, `{min_length: 1, minlength: 2}`), nil)
	if len(problems) != 2 || problems[0].Fix == nil || problems[1].Fix != nil {
		t.Errorf("got %+v", problems)
	}
}

func TestVariables(t *testing.T) {
	expand := strings.NewReplacer("${GOOD}", "string", "${BAD}", "str").Replace
	const schema = `anyOf: [{type: '${GOOD}'}, {type: '${BAD}'}, {type: '${UNSET}'}]`
	problems := Check(parse(t, schema), expand)
	if len(problems) != 1 || problems[0].Span.In(schema) != "'${BAD}'" || problems[0].Fix != nil {
		t.Errorf("got %q, want one problem at ${BAD}, with no fix", told(schema, problems))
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
		if problems := Check(parse(t, schema), nil); len(problems) != want {
			t.Errorf("%s: got %q, want %d", schema, told(schema, problems), want)
		}
	}
}

func TestSharedSubschemasAreReadOnce(t *testing.T) {
	text := "$defs:\n  a0: &a0 {type: str}\n" + numbered(15, "  a%[2]d: &a%[2]d {allOf: [*a%[1]d, *a%[1]d]}")
	if schema := Read(parse(t, text), nil); schema.size != 17 || len(schema.problems) != 1 {
		t.Errorf("read %d subschemas with %d problems, want 17 with 1", schema.size, len(schema.problems))
	}
}

// TestOddValues puts what JSON lacks under each keyword. A schema with no problem must then give a verdict.
func TestOddValues(t *testing.T) {
	odd := []string{
		".nan", ".inf", "-.inf", "1.0e+308", "-0.0", strings.Repeat("9", 2000), "2024-01-01", "!!binary /w==", "!!set {a, 1}",
		"!!omap [a: 1]", "{1: a, ~: b, 1.5: c, 2024-01-01: d}", "[.nan, .inf, ~, on]", `"\ud800"`, `{"\ud800": {}, "": false}`, "''",
	}
	for _, draft := range allDrafts {
		for _, keyword := range &keywords {
			for i, value := range odd {
				text := fmt.Sprintf("{$schema: '%s', %s: %s}", draft.library().URL(), keyword.Name, value)
				schema := parse(t, text)
				isSound := len(Check(schema, nil)) == 0 && !strings.Contains(value, ", on]")
				for _, instance := range []string{value, odd[(i+1)%len(odd)]} {
					_, err := Validate(schema, nil, parse(t, instance))
					if err != nil && isSound && !strings.Contains(err.Error(), "needs the document") {
						t.Errorf("%.100s has no problem, but Validate says: %v", text, err)
					}
				}
			}
		}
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

func BenchmarkCheck(b *testing.B) {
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
				Check(schema, nil)
			}
		})
	}
}
