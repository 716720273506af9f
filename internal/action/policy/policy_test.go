package policy

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

const (
	reviewedWrites     = `{message: An action that changes files needs a reviewer., when: {read_only: false}, require: {review_actor: {type: string}}}`
	ourNamespaces      = `require: {name: {pattern: "^(ops|data)/"}}`
	noFullAuto         = `{files: ["actions/prod/**"], require: {automation_profile: {not: {enum: [ci, full-auto]}}}}`
	keepSecrets        = `require: {invariants: {contains: {const: Never print secrets}}}`
	describedArguments = `require: {arguments: {items: {properties: {description: {minLength: 1}}}}}`

	head = "name: local/a\ndescription: A\nstrategy_actor: local/s\nexecution_actor: local/e\ndefinition_of_done: Done\n"
)

func parse(text string) (*Policy, []source.Problem) {
	doc := yamltree.Parse(text)
	return Parse(yamltree.Pair{Key: &yamltree.Node{Text: "ours"}, Value: doc.Root}, yamledit.New(doc))
}

func mustParse(tb testing.TB, text string) *Policy {
	tb.Helper()
	p, problems := parse(text)
	if problems != nil {
		tb.Fatalf("%s: %+v", text, problems)
	}
	return p
}

func lines(text string, problems []source.Problem) (written []string) {
	for _, p := range problems {
		written = append(written, fmt.Sprintf("%s [%s] %s. %s", p.Span.In(text), p.Subject, p.Cause, p.Help))
	}
	return written
}

func TestCheck(t *testing.T) {
	const unreviewed = " [review_actor] An action that changes files needs a reviewer. 'review_actor' must be a string, but it is not set. Add 'review_actor'"
	env := map[string]string{"PROFILE": "ci", "DB_PASSWORD": "hunter2-hunter2"}
	for _, test := range []struct {
		policy, action string
		want           []string
	}{
		{reviewedWrites, "", []string{"name" + unreviewed}},
		{reviewedWrites, "readOnly: 'no'\nreview_actor: ~", []string{"~" + unreviewed}},
		{reviewedWrites, "readOnly: yes", nil},
		{reviewedWrites, "reviewActor: local/r", nil},
		{ourNamespaces, "", []string{"local/a [name] 'name' must match '^(ops|data)/', and 'local/a' does not. Change it to match the pattern"}},
		{noFullAuto, "", nil},
		{noFullAuto, "automation_profile: ${PROFILE}", []string{
			"${PROFILE} [automation_profile] 'automation_profile' must not be 'ci' or 'full-auto', but it is 'ci'. Change the value",
		}},
		{keepSecrets, "invariants: [a, ' Never print secrets ']", nil},
		{keepSecrets, "", []string{"name [invariants: const Never print secrets] 'invariants' must include 'Never print secrets', but it is not set. Add 'invariants'"}},
		{keepSecrets, "invariants:\n- Keep ${X}\n- b", []string{"invariants [invariants: const Never print secrets] 'invariants' must include 'Never print secrets'. Add what is missing"}},
		{describedArguments, "arguments: [{name: a}, {name: b, description: B}, {name: c, description: ' '}]", []string{
			"name [arguments.a.description] 'description' of the argument 'a' must have at least 1 character, but it is not set. Add 'description'",
			"' ' [arguments.c.description] 'description' of the argument 'c' must have at least 1 character, not 0. Add what is missing",
		}},

		{`{when: {state: [available], reusable: true}, require: {read_only: true}}`, "", []string{
			"name [read_only] 'read_only' must be true, but it defaults to false. Add 'read_only'. " +
				"The policy applies because 'state' is 'available' and 'reusable' is true",
		}},
		{`{when: {automation_profile: {pattern: auto}}, require: {read_only: true}}`, "", []string{
			"name [read_only] 'read_only' must be true, but it defaults to false. Add 'read_only'. The policy applies because " +
				"'automation_profile' is not set, and its condition has no 'type: string' to rule that out",
		}},
		{`require: {description: {minLength: 5, pattern: '\.$'}}`, "", []string{"A [description] 'description' must have at least 5 characters, not 1. Add what is missing"}},
		{`require: {invariants: {items: {maxLength: 2}}}`, "invariants: [a, a, '', long]", []string{
			"long [invariants.long] Item 2 of 'invariants' must have at most 2 characters, not 4. Shorten it",
		}},
		{`require: {invariants: {contains: {const: 'Keep ${x}'}}}`, "invariants: ['Keep ${x}']", nil},
		{`require: {arguments: {items: {properties: {max_value: {maximum: 9}, type: {const: integer}}}}}`, "arguments: [{name: a, type: int, maxValue: '10'}]", []string{
			"'10' [arguments.a.max_value] 'max_value' of the argument 'a' must be at most 9, not 10. Lower it",
		}},
		{`require: {arguments: {items: {anyOf: [{properties: {required: {const: true}}}, {properties: {default: {not: {type: 'null'}}}}]}}}`, "arguments: [{name: a}]", []string{
			"name [arguments.a.default] 'default' of the argument 'a' must be set. Add 'default'",
		}},
		{`require: {inputs_schema: {required: [type], properties: {title: {const: x}}}}`, "inputs_schema: {title: '${PROFILE}'}", []string{
			"title [inputs_schema.type] 'type' of 'inputs_schema' is missing. Add it, since the schema requires it",
			"'${PROFILE}' [inputs_schema.title] 'title' of 'inputs_schema' must be 'x', not the text 'ci'. Change the value",
		}},
		{`{when: {long_description: {pattern: '^(a+)+$'}}, require: {read_only: true}}`, "long_description: " + strings.Repeat("a", 40) + "b", []string{
			strings.Repeat("a", 40) + "b [long_description] The policy cannot be checked on 'long_description': " +
				"the pattern '^(a+)+$' takes too many steps to match '" + strings.Repeat("a", 40) + "b'. Simplify the policy",
		}},
		{`require: {long_description: {pattern: '^(a+)+$'}}`, "long_description: " + strings.Repeat("a", 40) + "b", []string{
			strings.Repeat("a", 40) + "b [long_description] The policy cannot be checked on 'long_description': " +
				"the pattern '^(a+)+$' takes too many steps to match '" + strings.Repeat("a", 40) + "b'. Simplify the policy",
		}},

		{`require: {invariants: {not: {contains: {const: a}}}}`, "invariants: [a, {b: c}]", []string{
			"[a, {b: c}] [invariants] 'invariants' must not include 'a'. Change the value",
		}},

		// An unknown value that the policy does not ask about hides nothing.
		{`require: {arguments: {maxItems: 1}}`, "arguments: [{name: a, default: '${X}'}, {name: b}]", []string{
			"[{name: a, default: '${X}'}, {name: b}] [arguments] 'arguments' must have at most 1 item, not 2. Shorten it",
		}},
		{`require: {arguments: {type: array, not: {contains: {properties: {name: {const: a}}}}}}`, "arguments: [{name: a, default: ['${X}']}]", []string{
			"[{name: a, default: ['${X}']}] [arguments] 'arguments' must not have an item that has a 'name' that is 'a'. Change the value",
		}},

		{`require: {arguments: {minItems: 1, contains: {properties: {name: {const: dry}, default: {const: true}}}}}`, "arguments: [{name: a, default: '${X}'}]", []string{
			"[{name: a, default: '${X}'}] [arguments: properties name const dry default const true] " +
				"'arguments' must have an item that has a 'name' that is 'dry' and has a 'default' that is true. Add what is missing",
		}},
		{`require: {arguments: {items: {not: {properties: {name: {const: a}}}, properties: {default: {type: string}}}}}`, "arguments: [{name: a, default: '${X}'}]", []string{
			"[{name: a, default: '${X}'}] [arguments] " +
				"'arguments' must be such that each item does not have a 'name' that is 'a' and has a 'default' that is a string. Change the value",
		}},
		{`{when: {arguments: {items: {properties: {default: {type: number}}}}}, require: {read_only: true}}`, "read_only: false\narguments: [{name: a, type: float, default: .nan}]", []string{
			"false [read_only] 'read_only' must be true, not the boolean false. Change the value. " +
				"The policy applies because 'arguments' is such that each item has a 'default' that is a number",
		}},
		{`{when: {arguments: {minItems: 1}}, require: {read_only: true}}`, "arguments: [{name: a, type: float, default: .nan}]", []string{
			"name [read_only] 'read_only' must be true, but it defaults to false. Add 'read_only'. The policy applies because 'arguments' has at least 1 item",
		}},

		// What is not known, or is another rule's finding, breaks no policy.
		{`{when: {arguments: {contains: {properties: {name: {const: b}}}}}, require: {read_only: true}}`, "arguments: [{name: a, default: .nan}]", nil},
		{reviewedWrites, "reviewer: local/r", nil},
		{reviewedWrites, "read_only: maybe", nil},
		{reviewedWrites, "review_actor: [a]", nil},
		{`require: {automation_profile: manual}`, "automation_profile: ${UNSET}", nil},
		{keepSecrets, "invariants: [{a: b}]", nil},
		{describedArguments, "arguments: [a, {name: b, desc: B}]", nil},
		{`require: {arguments: {items: {properties: {default: {maxLength: 1}}}}}`, "arguments: [{name: a, default: '${DB_PASSWORD}'}, {name: db_password, default: qqqq7Lm2Vx9}]", nil},
		{`require: {long_description: x}`, "long_description: Use ${DB_PASSWORD}", []string{
			"Use ${DB_PASSWORD} [long_description] 'long_description' must be 'x', not the text 'Use ${DB_PASSWORD}'. Change the value",
		}},
	} {
		text := head + test.action
		got := lines(text, mustParse(t, test.policy).Check(loader.Load(text, loader.Options{Env: env})).Problems)
		if !slices.Equal(got, test.want) {
			t.Errorf("%s on %q:\n got %q\nwant %q", test.policy, test.action, got, test.want)
		}
	}
}

func TestAFindingThatAVariableMightSettleGetsANote(t *testing.T) {
	verdict := mustParse(t, keepSecrets).Check(loader.Load(head+"invariants: ['${RULE}']", loader.Options{}))
	if len(verdict.Problems) != 1 || len(verdict.Notes) != 1 || !strings.Contains(verdict.Notes[0].Cause, "in full") {
		t.Errorf("got %+v", verdict)
	}
	verdict = mustParse(t, `require: {invariants: {minItems: 2}}`).
		Check(loader.Load(head+"invariants: ['${RULE}']", loader.Options{}))
	if len(verdict.Problems) != 1 || verdict.Notes != nil {
		t.Errorf("no value makes the list longer, but got %+v", verdict)
	}
}

func TestAValueThatCannotBeJudgedGetsANote(t *testing.T) {
	const (
		because  = "${X} [automation_profile] The policy 'ours' did not judge 'automation_profile', because it has a variable"
		inPart   = " The policy 'ours' did not judge 'long_description' in full, because it has a variable"
		onlyInCI = `{when: {automation_profile: ci}, require: {read_only: true}}`
	)
	for _, c := range [][3]string{
		{noFullAuto, "automation_profile: ${X}", because},
		{noFullAuto, "automation_profile: [a]", ""},
		{noFullAuto, "review_actor: ${X}", ""},
		{onlyInCI, "automation_profile: ${X}", because},
		{onlyInCI, "automation_profile: ${X}\nread_only: true", ""},
		{`require: {arguments: {items: {properties: {default: {maxItems: 1}}}}}`, "arguments: [{name: a, type: list, default: ['${X}']}]",
			"'${X}' [default] The policy 'ours' did not judge 'default', because it has a variable"},
		{`{when: {long_description: {pattern: prod}}, require: {read_only: true}}`, "long_description: To ${X}", "To ${X} [long_description]" + inPart},
		{`require: {invariants: {items: {not: {const: a}}}}`, "invariants: [b, '${X}']", "'${X}' [invariants] The policy 'ours' did not judge 'invariants' in full"},
		{`require: {inputs_schema: {properties: {title: {maxLength: 9}}}}`, "inputs_schema: {title: '${X}'}", "{title: '${X}'} [inputs_schema]"},
		{`require: {long_description: {maxLength: 9}}`, "long_description: ${x}\narguments: [{name: x}]", ""},
		{keepSecrets, "invariants: [Never print secrets, 'Keep ${X}']", ""},
		{reviewedWrites, "read_only: ${X}", "${X} [read_only] The policy 'ours' did not judge 'read_only'"},
	} {
		verdict := mustParse(t, c[0]).Check(loader.Load(head+c[1], loader.Options{}))
		notes := strings.Join(lines(head+c[1], verdict.Notes), "\n")
		if verdict.Problems != nil || !strings.HasPrefix(notes, c[2]) || c[2] == "" && notes != "" {
			t.Errorf("%s on %q: got %+v", c[0], c[1], verdict)
		}
	}
}

func TestCheckCall(t *testing.T) {
	const onlyInCI = `{when: {automation_profile: ci}, require: {read_only: true}}`
	action := loader.Load(head, loader.Options{})
	for _, c := range []struct {
		policy  string
		action  *loader.File
		profile string
		want    string
	}{
		{noFullAuto, action, "review", ""},
		{noFullAuto, action, "ci", "The call's profile must not be 'ci' or 'full-auto', but it is 'ci'"},
		{noFullAuto, nil, "ci", "The call's profile must not be 'ci' or 'full-auto', but it is 'ci'"},
		{noFullAuto, action, "", "The policy 'ours' did not judge 'automation_profile', because it is not known until run time"},
		{onlyInCI, action, "ci", "With this profile, the action's 'read_only' must be true, but it defaults to false"},
		{onlyInCI, nil, "ci", "The policy 'ours' did not judge 'read_only', because the project does not have the action"},
		{noFullAuto, loader.Load(head+"automation_profile: ci", loader.Options{}), "full-auto",
			"The call's profile must not be 'ci' or 'full-auto', but it is 'full-auto'"},
		{`require: {automation_profile: review, read_only: true}`, action, "review", ""},
	} {
		verdict := mustParse(t, c.policy).CheckCall(c.action, c.profile, source.At(7))
		got := ""
		for _, problem := range slices.Concat(verdict.Problems, verdict.Notes) {
			got += problem.Cause
			if problem.Span != source.At(7) || problem.Fixes != nil {
				t.Errorf("%+v is not about the call", problem)
			}
		}
		if got != c.want {
			t.Errorf("%s with %q: got %q", c.policy, c.profile, got)
		}
	}
}

func TestDescription(t *testing.T) {
	for policy, want := range map[string]string{
		reviewedWrites:     "When 'read_only' is false, 'review_actor' must be a string.",
		ourNamespaces:      "'name' must match '^(ops|data)/'.",
		noFullAuto:         "'automation_profile' must not be 'ci' or 'full-auto'.",
		keepSecrets:        "'invariants' must include 'Never print secrets'.",
		describedArguments: "'arguments' must be such that each item has a 'description' that has at least 1 character.",

		`{when: {name: {not: {pattern: ^tmp/, maxLength: 9}}}, require: {apply_actor: {not: {const: null}}, invariants: {not: {contains: {pattern: TODO}}}}}`: "" +
			"When 'name' does not match '^tmp/', or does not have at most 9 characters, 'apply_actor' must be set; 'invariants' must not have an item that matches 'TODO'.",
		`require: {long_description: {not: {type: string, pattern: TODO}}}`: "'long_description' must not match 'TODO'.",
		`require: {inputs_schema: {properties: {items: {$ref: '#'}}}}`:      "'inputs_schema' must have a 'items' that has a 'items' that has a 'items' that fits its schema.",
	} {
		if got := mustParse(t, policy).Description(); got != want {
			t.Errorf("%s:\n got %s\nwant %s", policy, got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	doubling := "require:\n name:\n  $ref: '#/$defs/d0'\n  $defs:\n   d40: {type: string}\n"
	for i := range 40 {
		doubling += fmt.Sprintf("   d%d: {allOf: [{$ref: '#/$defs/d%d'}, {$ref: '#/$defs/d%[2]d'}]}\n", i, i+1)
	}
	for policy, want := range map[string][2]string{
		`yes`:                                             {"yes", "must be a mapping"},
		`message: Why`:                                    {"", "requires nothing"},
		`require: {}`:                                     {"", "requires nothing"},
		`requires: {name: a/b}`:                           {"requires", "Did you mean 'require'?"},
		`{message: [], require: {name: a/b}}`:             {"[]", "must be text"},
		`require: [review_actor]`:                         {"[review_actor]", "must map keys"},
		`require: {reviewer: a/b}`:                        {"reviewer", "Did you mean 'review_actor'?"},
		`require: {readOnly: true}`:                       {"readOnly", "Did you mean 'read_only'?"},
		`require: {name: {type: str}}`:                    {"str", "Did you mean 'string'?"},
		`require: {name: {patern: a}}`:                    {"patern", "Did you mean 'pattern'?"},
		`require: {name: {startsWith: a}}`:                {"startsWith", "not a JSON Schema keyword"},
		`require: {name: {pattern: '\p{L}'}}`:             {`'\p{L}'`, "Python's re refuses"},
		`require: {name: {$ref: '#'}}`:                    {"'#'", "leads back to itself"},
		`require: {name: {$ref: a.json}}`:                 {"$ref", "never opened"},
		`require: {read_only: 'true'}`:                    {"'true'", "always a boolean"},
		`require: {state: [archive]}`:                     {"archive", "always 'archived' or 'available'"},
		`require: {invariants: [Be kind]}`:                {"Be kind", "contains"},
		`require: {review_actor: required}`:               {"required", "{type: string}"},
		`require: {review_actor: true}`:                   {"true", "{type: string}"},
		`require: {automation_profile: {not: full-auto}}`: {"full-auto", "{const: …}"},
		`require: {invariants: []}`:                       {"[]", "maxItems"},
		doubling:                                          {"name", "multiply"},

		`require: {arguments: {items: {properties: {descripton: {minLength: 1}}}}}`: {"descripton", "Did you mean 'description'?"},
		`require: {arguments: {items: {required: [description]}}}`:                  {"required", "would check nothing"},
	} {
		p, problems := parse(policy)
		got := lines(policy, problems)
		if p != nil || len(got) != 1 || problems[0].Span.In(policy) != want[0] || !strings.Contains(got[0], want[1]) {
			t.Errorf("%.60s: got %q, want %q", policy, got, want)
		}
	}
}

func TestAPartThatCannotDoWhatItSaysGetsANote(t *testing.T) {
	for schemas, want := range map[string]string{
		`read_only: {not: true}`:                                          "Write {const: true}",
		`arguments: {items: {properties: {required: false}}}`:             "Write {const: false}",
		`arguments: {items: {if: {type: integer}, then: {type: object}}}`: "{properties: {type:",
		`arguments: {items: {default: {not: {const: null}}}}`:             "{properties: {default:",
		`arguments: {items: {description: required}}`:                     "{properties: {description:",
		`long_description: {not: {pattern: TODO}}`:                        "Add 'type: string'",
		`review_actor: {}`:                                                "{type: string}",
		`automation_profile: {not: {const: 'ci, auto'}}`:                  "{enum: [a, b]}",

		"long_description: {not: {pattern: TODO}}}\nwhen: {long_description: {type: string}": "",
		`long_description: {not: {pattern: x, enum: [a]}}`:                                   "",
		`description: {not: {pattern: TODO}}`:                                                "",
		`long_description: {not: {type: string, pattern: TODO}}`:                             "",
		`long_description: {type: string, not: {pattern: TODO}}`:                             "",
		`arguments: {items: {description: Why, type: object}}`:                               "",
		`arguments: {items: {properties: {required: {const: true}}}}`:                        "",
		`inputs_schema: {properties: {additionalProperties: {const: false}}}`:                "",
	} {
		policy := "require: {" + schemas + "}"
		notes := lines(policy, mustParse(t, policy).Notes)
		if len(notes) != min(len(want), 1) || !strings.Contains(strings.Join(notes, ""), want) {
			t.Errorf("%s: got %q, want %q", policy, notes, want)
		}
	}
}

func TestConcurrentChecksEachGetTheirOwnBudget(t *testing.T) {
	p := mustParse(t, describedArguments)
	var checks sync.WaitGroup
	for range 4 {
		checks.Go(func() {
			f := loader.Load(head+"arguments:\n"+strings.Repeat("- {name: a}\n", 50), loader.Options{})
			for range 50 {
				if got := len(p.Check(f).Problems); got != 50 {
					t.Errorf("got %d problems, want 50", got)
				}
			}
		})
	}
	checks.Wait()
}

func BenchmarkFivePolicies(b *testing.B) {
	var policies []*Policy
	for _, text := range []string{reviewedWrites, ourNamespaces, noFullAuto, keepSecrets, describedArguments} {
		policies = append(policies, mustParse(b, text))
	}
	f := loader.Load(head+"invariants: [a, b]\narguments:\n"+strings.Repeat("- {name: a, type: integer, default: 1, description: A}\n", 3), loader.Options{})
	b.ReportAllocs()
	for b.Loop() {
		for _, p := range policies {
			p.Check(f)
		}
	}
}
