package compat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
)

const draft7 = "$schema: 'http://json-schema.org/draft-07/schema#', "

func TestInputsSchema(t *testing.T) {
	const pets = "{oneOf: [{type: object, required: [k], properties: {k: {const: cat}, n: {maximum: %d}}}, {type: object, properties: {k: {const: dog}}}]}"
	const tree = "{$ref: '#/$defs/n', $defs: {n: {properties: {l: {$ref: '#/$defs/n'}, r: {$ref: '#/$defs/n'}, v: {maxLength: %d}}}}}"
	check(t, Breaking, "inputs_schema: %s", []row{
		{"null", "{type: object, properties: {a: {type: string}}}", nil},
		{"null", "{required: [a]}", is("a => 'a' of 'inputs_schema' is now required")},
		{"{}", "{required: ['@type']}", is("'@type' => '@type' of 'inputs_schema'")},
		{"{patternProperties: {^a: {enum: [x]}, ^b: {}}}", "{patternProperties: {^a: {enum: [x, y]}, ^b: {const: 1}}}", is("1 => '*' in 'inputs_schema' now allows only 1")},
		{"{required: [a]}", "null", nil},
		{"{anyOf: [{required: [a], type: object}, {type: array}]}", "{required: [a], type: object}", is("Alternative 2")},
		{"{title: T}", "{title: T, type: object}", nil},
		{"{anyOf: [{required: [a]}, {required: [b]}]}", "{type: object, anyOf: [{required: [a]}, {required: [b]}]}", nil},
		{"{dependentRequired: {a: [b]}}", "{dependentRequired: {a: [b]}, properties: {b: {type: integer}}}", is("integer => 'b'")},
		{"{required: [a, b]}", "{required: [b], description: New, title: T, x-ui: 1}", nil},
		{"{properties: {a: {}}, additionalProperties: false}", "{properties: {a: {}, b: {type: string}}, additionalProperties: false}", nil},
		{"{properties: {a: {}, b: {}}}", "{properties: {a: {}}}", nil},
		{"{properties: {a: {}, b: {}}, additionalProperties: false}", "{properties: {a: {}}, additionalProperties: false}", is("{a: {}} => 'b' was removed")},
		{"{}", "{additionalProperties: false}", is("false => no longer allows properties")},
		{"{properties: {a: {}}}", "{properties: {a: false}}", is("false => 'a' in 'inputs_schema' is no longer allowed")},
		{"{properties: {a: {items: {type: number}}}}", "{properties: {a: {items: {type: integer, minimum: 1}}}}", is("integer => 'a[]' in 'inputs_schema' changed from number to integer")},
		{"{type: integer}", "{type: [number, string], maxLength: 1}", nil},
		{"{enum: [a, b]}", "{enum: [b, c, a], type: string}", nil},
		{"{enum: [a, b, 1]}", "{enum: [a, 1.0]}", is("[a, 1.0] => no longer allows 'b'")},
		{"{type: string}", "{type: string, enum: [a]}", is("[a] => now allows only 'a'")},
		{"{const: a}", "{enum: [a, b]}", nil},
		{"{type: str, maxLength: '10', pattern: (}", "{type: string, maxLength: 10, pattern: a}", nil},
		{"{maximum: '100'}", "{maximum: 5}", is("5 => 'maximum'")},
		{"{type: [string, integer, null]}", "{type: [string, 'null']}", is("[string, 'null'] => The type")},
		{"{pattern: (}", "{pattern: (a), minLength: 1}", nil},
		{"{properties: {a: {type: float}}}", "{properties: {a: {type: integer}}}", is("integer => changed from float to integer")},
		{"{additionalProperties: false}", "{properties: {a: {}, b: {}}, dependentRequired: {a: [b]}, additionalProperties: false}", nil},
		{"{properties: {a: {type: ObjectId}}}", "{properties: {a: {type: string}}}", nil},
		{"{properties: {a: {type: strings}}}", "{properties: {a: {type: array}}}", nil},
		{"{type: str}", "{type: string, maxLength: 10}", is("10 => 'maxLength'")},
		{`{pattern: '^\p{L}+$'}`, "{pattern: ^a$}", is("^a$ => may refuse")},
		{`{pattern: '^\p{L}+$'}`, `{pattern: '^\p{L}+$', maxLength: 2}`, is("2 => may refuse")},
		{"{minimum: 1, maxItems: 3}", "{minimum: 2, maxItems: 4, minLength: 0}", is("2 => changed from 1 to 2")},
		{"{maximum: 1}", "{exclusiveMaximum: 1}", is("1 => is now 1")},
		{"{type: integer, exclusiveMinimum: 0, multipleOf: 4}", "{type: integer, minimum: 1, multipleOf: 2}", nil},
		{"{pattern: ^a|^b}", "{pattern: ^a, uniqueItems: true}", is("^a => refuses 'b'", "true => repeated items")},
		{"{prefixItems: [{type: string}]}", "{prefixItems: [{type: string}], items: false}", is("false => no longer allowed")},
		{"{not: {const: a, title: A}}", "{not: {const: a}, title: B}", nil},
		{"{if: {const: a}, then: false}", "{if: {const: b}, then: false}", is("false => may refuse")},

		{"{type: string}", "{anyOf: [{type: string}, {type: 'null'}]}", nil},
		{"{anyOf: [{type: string}, {type: 'null'}]}", "{type: [string, 'null', integer]}", nil},
		{"{anyOf: [{type: string}, {type: 'null'}]}", "{anyOf: [{type: string, minLength: 1}, {type: 'null'}]}", is("1 => 'minLength'")},
		{"{oneOf: [{maximum: 1}, {minimum: 5}]}", "{oneOf: [{maximum: 6}, {minimum: 5}]}", is("[{maximum: 6}, {minimum: 5}] => may refuse")},
		{fmt.Sprintf(pets, 9), fmt.Sprintf(pets, 10), nil},
		{fmt.Sprintf(pets, 9), fmt.Sprintf(pets, 8), is("8 => from 9 to 8")},
		{"{properties: {a: {type: string}}}", "{properties: {a: {$ref: '#/$defs/a'}}, $defs: {a: {allOf: [{type: string}]}}}", nil},
		{fmt.Sprintf(tree, 2), fmt.Sprintf(tree, 3), nil},
		{fmt.Sprintf(tree, 2), fmt.Sprintf(tree, 1), is("1 => from 2 to 1")},
		{"{$ref: '#a', $defs: {a: {$anchor: a}}}", "{$ref: '#a', $defs: {a: {$anchor: a, type: string}}}", is("string => from any to string")},
		{"{$ref: '#'}", "{$ref: '#', $schema: 'http://json-schema.org/draft-07/schema#'}", nil},
	})
}

func TestReferencesThatMultiplyAreComparedQuickly(t *testing.T) {
	doubling := func(most int) string {
		text := fmt.Sprintf("inputs_schema:\n $ref: '#/d0'\n d40: {maximum: %d}\n", most)
		for i := range 40 {
			text += fmt.Sprintf(" d%d: {properties: {a: {$ref: '#/d%d'}, b: {$ref: '#/d%[2]d'}}}\n", i, i+1)
		}
		return text
	}
	if changes := concernsOf(Actions(load(action(doubling(2))), load(action(doubling(1))))); len(changes) != 1 || !strings.Contains(changes[0].Cause, "from 2 to 1") {
		t.Errorf("got %+v, want the one change of the maximum", changes)
	}
}

func TestAComparisonThatRunsOutOfStepsDoesNotPass(t *testing.T) {
	// To see that 'a' takes as much, each way to choose among its alternatives is tried. That leaves no step for 'z'.
	const schema = "inputs_schema: {properties: {a: %s, z: {maximum: %d}}}"
	choices := strings.Repeat("{anyOf: [{required: [a]}, {required: [b]}]}, ", 16) + "{anyOf: [{maximum: 1}, {maximum: 2}]}"
	before := load(action(fmt.Sprintf(schema, "{allOf: ["+choices+"]}", 2)))
	after := load(action(fmt.Sprintf(schema, "{maximum: 2}", 1)))
	if got := concernsOf(Actions(before, after)); len(got) != 1 || !strings.Contains(got[0].Cause, "more ways than can be compared") {
		t.Errorf("got %+v", got)
	}
	schemaOf := func(f *loader.File) *inputschema.Schema { return reader{File: f}.rootSchema().version.Schema }
	if Implies(format.InputsSchema, schemaOf(before), schemaOf(after)) {
		t.Error("a maximum of 2 implies one of 1")
	}
}

func TestARecursiveSchemaIsNarrowedOnEachWayIn(t *testing.T) {
	// On the way from 'a', the list is compared while the node that it leads back to is taken to be unchanged.
	const schema = "inputs_schema: {properties: {a: {$ref: '#/$defs/box'}, b: {$ref: '#/$defs/list'}}, $defs: {" +
		"box: {properties: {node: {$ref: '#/$defs/node'}}}, list: {items: {$ref: '#/$defs/box'}}, " +
		"node: {maxProperties: %s, properties: {list: {$ref: '#/$defs/list'}}}}}"
	check(t, Breaking, schema, []row{{"2", "1", is("'b[].node'")}})
}

func TestAnEnumOfMappingsIsOneEdit(t *testing.T) {
	// An edit for each item would put the concern on the first, which here only adds a value.
	for _, c := range [][2]string{
		{"[{name: eu}, {name: us}]", "[{name: eu}, {name: ap}, {name: za}]"},
		{"[{zone: 1}, {zone: 1}, {zone: 2}]", "[{zone: 1}, {zone: 3}, {zone: 4}]"},
	} {
		const schema = "inputs_schema: {properties: {target: {enum: %s}}}"
		edits := Actions(load(action(fmt.Sprintf(schema, c[0]))), load(action(fmt.Sprintf(schema, c[1]))))
		if len(edits) != 1 || edits[0].Key != "inputs_schema.properties.target.enum" || len(edits[0].Concerns) != 1 {
			t.Errorf("%s to %s: got %+v", c[0], c[1], edits)
		}
	}
}

func TestSchemasThatTakeAsMuch(t *testing.T) {
	const draft4 = "$schema: 'http://json-schema.org/draft-04/schema#', "
	// Each pair is equivalent, so it is tried both ways.
	for _, pair := range [][2]string{
		{"{type: [object, 'null'], required: [k]}", "{anyOf: [{type: object, required: [k]}, {type: 'null'}]}"},
		{"{type: [string, 'null'], minLength: 1}", "{oneOf: [{type: 'null'}, {type: string, minLength: 1}]}"},
		{"{enum: [a, b]}", "{oneOf: [{const: b}, {const: a}]}"},
		{"{enum: [eu, us]}", "{enum: [eu, us], minLength: 1, maxLength: 2, pattern: '^[a-z]+$', not: {const: x}}"},
		{"{enum: [2, 4]}", "{enum: [2, 4], minimum: 2, multipleOf: 2}"},
		{"{type: boolean}", "{enum: [true, false]}"},
		{"{type: integer, minimum: 1, maximum: 3}", "{enum: [1, 2, 3]}"},
		{"{type: object, required: [a, b]}", "{allOf: [{required: [b]}, {type: object, required: [a]}], minProperties: 2}"},
		{"{prefixItems: [{type: string}], items: false}", "{" + draft7 + "items: [{type: string}], additionalItems: false}"},
		{"{items: false}", "{items: false, maxItems: 2}"},
		{"{properties: {a: {}}, additionalProperties: false}", "{properties: {a: {}}, additionalProperties: false, maxProperties: 1}"},
		{"{dependentRequired: {a: [b]}}", "{" + draft7 + "dependencies: {a: [b]}}"},
		{"{exclusiveMinimum: 0}", "{" + draft4 + "minimum: 0, exclusiveMinimum: true}"},
		{"{properties: {a: {}}, additionalProperties: false}", "{properties: {a: true}, unevaluatedProperties: false}"},
		{"{$ref: 'ids.json#/Id', $defs: {n: {type: string}}}", "{$ref: 'ids.json#/Id', $defs: {n: {type: integer}}}"},
		{"{$ref: '#/$defs/a%20b', $defs: {a b: {type: string}}}", "{$ref: '#s', $defs: {c: {$anchor: s, type: string}}}"},
		{"{$ref: s.json, $defs: {s: {$id: s.json, type: string}}}", "{type: string}"},
	} {
		check(t, Breaking, "inputs_schema: %s", []row{{pair[0], pair[1], nil}, {pair[1], pair[0], nil}})
	}
}

func TestSchemasThatTakeLess(t *testing.T) {
	const shared = "{properties: {a: {$ref: '#n'}, b: {items: {$ref: '#n'}}}, $defs: {n: {$anchor: n, %s}}}"
	const hi, lo = "{type: object, required: [hi]}", "{type: object, required: [lo]}"
	check(t, Breaking, "inputs_schema: %s", []row{
		{fmt.Sprintf(shared, "minimum: 0"), fmt.Sprintf(shared, "minimum: 1"), is("1 => 'minimum' of 'a' and 'b[]' in")},
		{fmt.Sprintf(shared, "enum: [x, z]"), fmt.Sprintf(shared, "enum: [x]"), is("[x] => 'a' and 'b[]' in 'inputs_schema' no longer allows 'z'")},
		{"{anyOf: [" + hi + ", " + lo + "]}", "{anyOf: [" + lo + "]}", is("[" + lo + "] => Alternative 1 of 'anyOf' of 'inputs_schema' was removed")},
		{"{oneOf: [{type: string}, {type: array}]}", "{type: string}", is("string => Alternative 2 (array) of 'oneOf' of 'inputs_schema' was removed, which refuses")},
		{"{anyOf: [{type: string}, {type: 'null'}]}", "{type: string}", is("string => Alternative 2 (null) of")},
		{"{oneOf: [{const: eu}, {const: us}]}", "{oneOf: [{const: eu}]}", is("[{const: eu}] => Alternative 2 ('us') of")},
		{"{anyOf: [{$ref: '#/$defs/S3'}, {type: 'null'}], $defs: {S3: {type: object}}}", "{type: 'null'}", is("'null' => Alternative 1 (S3) of")},
		{"{contains: {enum: [a]}}", "{contains: {enum: [a, b]}}", nil},
		{"{contains: {enum: [a]}, maxContains: 1}", "{contains: {enum: [a, b]}, maxContains: 1}", is("may refuse")},
		{"{contains: {const: a}, minContains: 3, maxContains: 4}", "{contains: {const: a}, minContains: 2, maxContains: 5}", nil},
		{"{contains: {const: a}, minContains: 3, maxContains: 4}", "{contains: {enum: [a, b]}}", nil},
		{"{contains: {const: a}}", "{contains: {const: a}, minContains: 2}", is("may refuse")},
		{"{unevaluatedItems: false}", "{unevaluatedItems: false, uniqueItems: true}", is("may refuse")},
		{"{contains: {const: a}, minContains: 0}", "{contains: {const: a}}", is("may refuse")},
		{"{contains: {const: a}, maxContains: 2}", "{contains: {const: a}, maxContains: 1}", is("may refuse")},
		{"{contains: {const: a}}", "{contains: {const: a}, maxContains: '${MOST}'}", is("may refuse")},
		{`{patternProperties: {'\p{L}': {type: string}}}`, `{patternProperties: {'\p{L}': {type: string}}, properties: {xa: {maxLength: 1}}}`, is("1 => 'maxLength' of 'xa'")},
		{`{patternProperties: {'^x\p{L}': {}}, properties: {a: {type: string}}, additionalProperties: false}`, `{patternProperties: {'^x\p{L}': {}}, additionalProperties: false}`, is("was removed")},
		{"{patternProperties: {'^(?<n>x)': {type: string}}}", "{patternProperties: {'^(?<n>x)': {type: string}}, properties: {xa: {maxLength: 1}}}", is("1 => 'maxLength' of 'xa'")},
		{"{" + draft7 + "dependencies: {a: [b]}}", "{" + draft7 + "dependencies: {a: [b]}, properties: {b: {type: integer}}}", is("integer => 'b'")},
		{"{dependentSchemas: {a: {required: [b]}}}", "{dependentSchemas: {a: {required: [b]}}, properties: {a: {type: integer}}}", is("integer => 'a'")},
		{"{required: [a], properties: {a: false}}", "{required: [b]}", nil},
		{"{anyOf: [{minItems: 2}, {maxItems: 5}]}", "{anyOf: [{minItems: 2, uniqueItems: true}, {maxItems: 5}]}", is("true => One alternative of 'inputs_schema' no longer allows repeated items, so it may")},
		{"{required: [id]}", "{required: [id], properties: {id: {type: integer}}}", is("integer => 'id' in 'inputs_schema' changed from any to integer")},
		{"{items: {type: string}, unevaluatedItems: false}", "{unevaluatedItems: false}", is("false => no longer allowed")},
		{"{enum: [eu, asia]}", "{enum: [eu, asia], maxLength: 2}", is("2 => no longer allows 'asia'")},
		{"{type: integer, minimum: 0, maximum: 9}", "{type: integer, minimum: 0, maximum: 8}", is("8 => from 9 to 8, which refuses")},
		{"{patternProperties: {'^x': {}}, additionalProperties: false}", "{additionalProperties: false}", is("false => The pattern '^x' was removed")},
		{"{$schema: 'urn:ours', maximum: 2}", "{$schema: 'urn:ours', maximum: 1}", is("1 => from 2 to 1")},
		{"{enum: [0.5, [a], {a: b}, x]}", "{enum: [x]}", is("[x] => no longer allows 0.5, ")},
		{"{maximum: 20000000000000000000}", "{maximum: 10000000000000000000}", is("which refuses")},
		{"{$ref: a.json}", "{$ref: b.json}", is("b.json => may refuse")},
		{"{pattern: '^(?!x)'}", "{pattern: '^(?!y)'}", is("'^(?!y)' => may refuse")},
		{"{$ref: a.json}", "{$ref: a.json, minimum: 1}", is("1 => may refuse")},
	})
}

func TestOneOfManyAlternativesChanges(t *testing.T) {
	union := func(most int) string {
		const kind = "{type: object, required: [k], properties: {k: {const: %d}, n: {maximum: %d}}}"
		text := fmt.Sprintf(kind, 0, most)
		for i := range 100 {
			text += ", " + fmt.Sprintf(kind, i+1, 5)
		}
		return text
	}
	for _, keyword := range []string{"anyOf", "oneOf"} {
		check(t, Breaking, "inputs_schema: {"+keyword+": [%s]}", []row{
			{union(8), union(9), nil},
			{union(8), union(7), is("7 => from 8 to 7, which refuses")},
		})
	}
}
