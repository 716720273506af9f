package loader

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/schema"
)

// load loads text, with the required keys that it leaves out.
func load(text string, env map[string]string) *File {
	return Load(text+"\n"+marked.Rest(text), Options{Env: env})
}

func TestVerdicts(t *testing.T) {
	env := map[string]string{"WHO": "local/coder", "BAD": "Coder"}
	for text, want := range map[string]Verdict{
		"description: Deploy":                          Valid,
		"description: '  '":                            Blank,
		"description: 12":                              WrongType,
		"description:":                                 WrongType,
		`description: "\ud83d"`:                        Surrogate,
		"description: 2024-13-45":                      Unreadable,
		"long_description:":                            Valid,
		"read_only: yes":                               Valid,
		"read_only: 'yes'":                             Coerced,
		"read_only: 1":                                 Coerced,
		"read_only: 2":                                 WrongType,
		"read_only: ${UNSET}":                          NeedsEnv,
		"read_only: maybe${UNSET}":                     WrongType,
		"state: Archived":                              Legacy,
		"state: draft":                                 Malformed,
		"invariants:":                                  Legacy,
		"invariants: [1]":                              WrongType,
		"review_actor: coder":                          Malformed,
		"review_actor: ${WHO}":                         Valid,
		"review_actor: ${BAD}":                         Malformed,
		"review_actor: local/${UNSET}":                 NeedsEnv,
		"inputs_schema: {1: a}":                        WrongType,
		"arguments: [region]":                          WrongType,
		"arguments: [{name: dry-run}]":                 Malformed,
		"arguments: [{name: a, type: int}]":            Legacy,
		"arguments: [{name: a, min_value: '1_0'}]":     Coerced,
		"arguments: [{name: a, default: {b: c}}]":      WrongType,
		"arguments: [{name: " + tooLongName + "}]":     TooLong,
		"arguments: [{name: " + tooLongName[1:] + "}]": Valid,
	} {
		file := load(text, env)
		got := Valid
		for _, v := range file.Values {
			got = max(got, v.Verdict)
		}
		if got != want || file.Loads() != (want <= Legacy) {
			t.Errorf("%s: the verdict is %d, not %d, and Loads is %t", text, got, want, file.Loads())
		}
	}
}

var tooLongName = strings.Repeat("a", format.ArgumentName.MaxLength+1)

func TestKeys(t *testing.T) {
	for _, test := range []struct {
		text                         string
		options                      Options
		unknown, overridden, missing int
	}{
		{text: "name: a/b", missing: 4},
		{text: "strategyActor: a/b\nstrategy_actor: a/c", overridden: 1, missing: 4},
		{text: "tags: [a]\nnmae: a/b\n1: a", unknown: 3, missing: 5},
		{text: "tags: [a]", options: Options{DomainKeys: true}, missing: 5},
	} {
		top := Load(test.text, test.options).Top
		got := []int{len(top.Unknown), len(top.Overridden), len(slices.Collect(top.Missing()))}
		if !slices.Equal(got, []int{test.unknown, test.overridden, test.missing}) {
			t.Errorf("%q: the unknown, overridden and missing keys number %v", test.text, got)
		}
	}
}

func TestAFileWithNoMappingHasNoAction(t *testing.T) {
	for _, text := range []string{"", "# a comment", "- a", "a: ["} {
		if file := Load(text, Options{}); file.Top != nil || file.Loads() || file.Action() != nil {
			t.Errorf("%q has an action", text)
		}
	}
}

func TestAction(t *testing.T) {
	got := load(`description: "  Deploy to ${STAGE} as ${UNSET} "
readOnly: "on"
state: Archived
invariants: [a, " a ", "", b]
arguments: [{name: count, type: int, default: 010, min_value: "1"}]
inputs_schema: {title: "${STAGE}", enum: [1.5]}`, map[string]string{"STAGE": "prod"}).Action()
	want := &schema.Action{
		SchemaVersion:    "1",
		Name:             schema.Name{Namespace: "local", Name: "sample"},
		Description:      "Deploy to prod as ${UNSET}",
		StrategyActor:    "local/strategist",
		ExecutionActor:   "local/executor",
		DefinitionOfDone: "The work is done.",
		Reusable:         true,
		ReadOnly:         true,
		State:            schema.Archived,
		Invariants:       []string{"a", "b"},
		Arguments:        []schema.Argument{{Name: "count", Type: schema.Integer, Default: int64(8), MinValue: new(1.0)}},
		InputsSchema:     map[string]any{"title": "prod", "enum": []any{1.5}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestLocate(t *testing.T) {
	for _, test := range []struct{ text, loaded, written string }{
		{"description: '  a b'", "b", "b"},
		{`description: "\u00e9 b"`, "é", `\u00e9`},
		{"description: ${STAGE} b", "b", "b"},
		{"description: a ${STAGE}", "ro", "${STAGE}"},
	} {
		file := load(test.text, map[string]string{"STAGE": "prod"})
		v := file.Top.Field(format.Description)
		start := strings.Index(v.Text, test.loaded)
		if got := file.Locate(v, start, start+len(test.loaded)).In(file.YAML.Source); got != test.written {
			t.Errorf("%s: %q is written as %q", test.text, test.loaded, got)
		}
	}
}

func TestSpanAt(t *testing.T) {
	file := load("readOnly: yes\ninvariants: ['', kept]\narguments: [{name: a}]\ninputs_schema: {enum: [x, z], const: {a: b, 404: c, on: d}}", nil)
	for want, path := range map[string][]any{
		"readOnly": {},
		"yes":      {"read_only"},
		"kept":     {"invariants", 0},
		"a":        {"arguments", 0, "name"},
		"name":     {"arguments", 0, "type"},
		"z":        {"inputs_schema", "enum", 1},
		"c":        {"inputs_schema", "const", "404"},
		"d":        {"inputs_schema", "const", "true"},
	} {
		if got := file.SpanAt(path).In(file.YAML.Source); got != want {
			t.Errorf("%v leads to %q, not %q", path, got, want)
		}
	}
}

func TestPlaceholdersAndVariables(t *testing.T) {
	text := "description: $a ${b} $$c ${set} ${HOME} $${ESCAPED} ${REGION}\narguments: [{name: region}]"
	file := load(text, map[string]string{"set": "x"})
	var placeholders, variables []string
	for _, placeholder := range file.Placeholders() {
		placeholders = append(placeholders, placeholder.Written())
	}
	for _, reference := range file.Variables() {
		variables = append(variables, reference.Name)
	}
	if !slices.Equal(placeholders, []string{"$a", "${b}", "${HOME}", "${REGION}"}) {
		t.Errorf("the placeholders are %q", placeholders)
	}
	if !slices.Equal(variables, []string{"set", "HOME"}) {
		t.Errorf("the variables are %q", variables)
	}
}

func TestArgumentFindsTheFirstOfItsName(t *testing.T) {
	for _, count := range []int{2, 20} { // few are searched, and many are looked up
		text := "arguments:\n- {name: a, default: first}\n" + strings.Repeat("- {name: a, default: later}\n", count)
		file := load(text, nil)
		if got := file.Argument("a").Argument().Default; got != "first" || file.Argument("b") != nil {
			t.Errorf("among %d arguments it finds %v", count, got)
		}
	}
}

func TestKeysOfInputsSchemaAreText(t *testing.T) {
	for written, want := range map[string]string{"on": "true", "~": "null", "010": "8", "1.50": "1.5", "'on'": "on"} {
		inputs := load("inputs_schema: {properties: {"+written+": 1}}", nil).Action().InputsSchema
		if got := inputs["properties"]; !reflect.DeepEqual(got, map[string]any{want: int64(1)}) {
			t.Errorf("the key %s loads as %v", written, got)
		}
	}
}

func TestConfined(t *testing.T) {
	for text, want := range map[string]bool{
		"arguments: [{name: a}]":                                  true,
		"arguments: [&base {name: a}, {<<: *base}]":               true,
		"arguments: [{name: &n a}]\nlong_description: *n":         false,
		"arguments: [&base {name: a}]\ninputs_schema: {a: *base}": false,
	} {
		file := load(text, nil)
		if got := file.Confined(file.Arguments[0].Field(format.ArgumentName).Node); got != want {
			t.Errorf("%s: the first name's Confined is %t", text, got)
		}
	}
}

func TestJudge(t *testing.T) {
	for _, test := range []struct {
		key   *format.Key
		value string
		want  Verdict
	}{
		{format.ReadOnly, "'yes'", Valid},
		{format.ReadOnly, "maybe", WrongType},
		{format.Invariants, "[a, 1]", WrongType},
		{format.ReviewActor, "coder", Malformed},
		{format.Arguments, "[{name: 1}]", Valid},
	} {
		if got := Judge(test.key, yamltree.Parse(test.value).Root); got != test.want {
			t.Errorf("%s: %s has the verdict %d, not %d", test.key.Name, test.value, got, test.want)
		}
	}
}
