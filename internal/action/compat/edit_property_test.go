package compat

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
)

// A slot is a place in an action with the meanings that it can have. A meaning lists its spellings, split by |.
type slot []string

var (
	actionSlots = []slot{
		{"name: a/a|name: ' a/a '", "name: a/b"},
		{"schema_version: '1'|schemaVersion: \"1\"|", "schema_version: '2'"},
		{"description: Ship it|description: >-\n  Ship\n  it", "description: Ship it.", "description: ship it"},
		{"|long_description: ~", "long_description: More|longDescription: \"M\\x6fre\""},
		{"strategy_actor: a/s|strategyActor: 'a/s'", "strategy_actor: a/t"},
		{"execution_actor: a/e|executionActor: !!str a/e", "execution_actor: a/r"},
		{"|estimation_actor: null", "estimation_actor: a/g"},
		{"|review_actor:", "review_actor: a/r|reviewActor: a/r", "review_actor: a/q"},
		{"", "apply_actor: a/p"},
		{"", "invariant_actor: a/i"},
		{"definition_of_done: Done|definitionOfDone: >\n  Done", "definition_of_done: Live"},
		{"|reusable: true|reusable: 'yes'", "reusable: false|reusable: 0"},
		{"|read_only: off", "read_only: true|readOnly: On|read_only: false\nread_only: true"},
		{"|state: available", "state: archived"},
		{"|automation_profile: null", "automation_profile: manual", "automation_profile: ci|automationProfile: ci"},
		{
			"|invariants: []|invariants: [' ']", "invariants: [Be kind]|invariants:\n- Be kind\n- Be kind",
			"invariants: [Be kind.]", "invariants: [Be kind, Be quick]|invariants: [Be quick, ' Be kind']",
		},
		{
			"|inputs_schema: null", "inputs_schema: {}", "inputs_schema: {title: A}", "inputs_schema: {title: null}",
			"inputs_schema: {default: 1}", "inputs_schema: {default: '1'}", "inputs_schema: {default: true}",
			"inputs_schema: {type: object, required: [n]}|inputsSchema:\n  required:\n  - n\n  type: object",
			"inputs_schema: {anyOf: [{title: A}, {title: B}]}", "inputs_schema: {anyOf: [{title: A}, {title: C}]}",
		},
	}
	argumentSlots = []slot{
		{"name: n|name: 'n'", "name: m"},
		{"|type: string", "type: integer", "type: float"},
		{"|required: no", "required: true|required: 1"},
		{"|description: ''", "description: Count"},
		{"|default: ~", "default: 1|default: 0x1", "default: '1'", "default: ''", "default: false", "default: []", "default: [a]"},
		{"", "validation_pattern: ^a|validationPattern: '^a'", "validation_pattern: ^(a)"},
		{"|min_value: null", "min_value: 0|minValue: 0.0"},
		{"", "max_value: 5|maxValue: '5'", "max_value: 6"},
	}
)

// spell writes the chosen meaning of each slot in a random spelling, and in a random order.
func (g generator) spell(slots []slot, meanings []int) (entries []string) {
	for i, slot := range slots {
		if spelling := pick(g, strings.Split(slot[meanings[i]], "|")...); spelling != "" {
			entries = append(entries, spelling)
		}
	}
	g.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	return entries
}

func (g generator) write(t *testing.T, meanings []int) *loader.File {
	t.Helper()
	argument := "{" + strings.Join(g.spell(argumentSlots, meanings[len(actionSlots):]), ", ") + "}"
	lines := append(g.spell(actionSlots, meanings), "arguments: ["+argument+"]")
	text := pick(g, "", "---\n", "\ufeff") + strings.Join(lines, pick(g, "\n", "\n\n", "\n# A comment\n"))
	file := load(strings.ReplaceAll(text, "\n", pick(g, "\n", "\r\n")))
	if !file.Loads() {
		t.Fatalf("this does not load:\n%s", text)
	}
	return file
}

func TestAnEditForEachMeaningAndNoneForSpelling(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(20, 1))}
	slots := slices.Concat(actionSlots, argumentSlots)
	for range 1000 {
		meanings := each(slots, func(s slot) int { return g.IntN(len(s)) })
		before := g.write(t, meanings)
		respelt := g.write(t, meanings)
		if edits := Actions(before, respelt); len(edits) > 0 {
			t.Fatalf("got %+v from\n%s\nto\n%s", edits, before.YAML.Source, respelt.YAML.Source)
		}
		i := g.IntN(len(slots))
		meanings[i] = (meanings[i] + 1 + g.IntN(len(slots[i])-1)) % len(slots[i])
		after := g.write(t, meanings)
		if marshal(before.Action()) == marshal(after.Action()) {
			t.Fatalf("two meanings of %q load the same", slots[i])
		}
		if len(Actions(before, after)) == 0 {
			t.Fatalf("got no edit from\n%s\nto\n%s", before.YAML.Source, after.YAML.Source)
		}
	}
}

// The places for a secret have @ where it goes.
var (
	// Any place can hold a secret variable, or a credential that is known by its form.
	actionPlaces = []string{
		"description: Use @ now", "long_description: '@'", "review_actor: 'a/@'", "read_only: '@'", "state: '@'",
		"automation_profile: '@'", "invariants: ['Keep @ safe']", "invariants: ['@']", "invariants: '@'",
		"arguments: [{name: '@', required: true}]", "arguments: [{name: a, default: '@'}]",
		"arguments: [{name: a, type: list, default: [x, '@']}]", "arguments: [{name: a, type: '@'}]",
		"arguments: [{name: a, validation_pattern: '^@$'}]", "arguments: [{name: a, type: float, max_value: '@'}]",
		"inputs_schema: {enum: [x, '@']}", "inputs_schema: {const: '@'}", "inputs_schema: {pattern: '^@$'}",
		"inputs_schema: {required: ['@']}", "inputs_schema: {type: '@'}", "inputs_schema: {$ref: '@'}",
		"inputs_schema: {maximum: '@'}", "inputs_schema: {properties: {'@': {const: 1}}, additionalProperties: false}",
	}
	documentPlaces = []string{
		"model: '@'", "system_prompt: Use @ now", "tools: ['@']", "tools: {'@': {}}", "tools: [{name: '@'}]", "unsafe: '@'",
		"mcp_servers: [{url: 'https://h/@'}]", "nodes: [{id: '@', skills: [a]}]",
		"edit_code: '@'", "max_total_cost: '@'", "require_sandbox: '@'", "allowed_skill_categories: [a, '@']",
	}
	// These make a password of any value.
	actionPasswords = []string{
		"arguments: [{name: password, default: @}]", "arguments: [{name: api_token, type: list, default: [@]}]",
		"inputs_schema: {properties: {password: {default: @}}}", "inputs_schema: {properties: {password: {const: @}}}",
		"inputs_schema: {properties: {password: {anyOf: [{const: @}, {type: 'null'}], examples: [@]}}}",
	}
	documentPasswords = []string{"api_key: @", "mcp_servers: [{name: s, env: {DB_PASSWORD: @}}]", "tools: [{token: @}]"}
)

func TestNoEditCarriesASecret(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(20, 2))}
	// Each secret has a mark that nothing else has, at both ends, since a message may cut a value short.
	marks := []string{"7q7", "737"}
	long := "7q7" + strings.Repeat("z", 70) + "7q7"
	values := []string{"7q7", "7q7hunter7q7", long, "737", "7370737"}
	for range 2000 {
		compare, complete, places, passwords := Actions, action, actionPlaces, actionPasswords
		if g.IntN(3) == 0 {
			compare, complete, places, passwords = pick(g, Actors, Profiles), strings.Clone, documentPlaces, documentPasswords
		}
		secrets := []string{"${API_TOKEN}", "ghp_7q7" + strings.Repeat("aB3", 10) + "7q7", "plain"}
		if g.IntN(3) == 0 {
			places, secrets = passwords, append([]string{"changeme"}, values...)
		}
		place := pick(g, places...)
		version := func() *loader.File {
			text := strings.ReplaceAll(pick(g, place, place, place, pick(g, places...)), "@", pick(g, secrets...))
			return load(complete(text), "API_TOKEN", pick(g, values...))
		}
		before, after := version(), version()
		edits := slices.Concat(compare(before, after), compare(nil, after))
		for _, edit := range edits {
			for i := range edit.Concerns {
				edit.Concerns[i].State = "" // a hash
				edit.Concerns[i].Path = nil // it leads into the file, and is not for output
			}
		}
		output := marshal(edits)
		if slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(output, mark) }) {
			t.Fatalf("got %s from\n%s\nto\n%s", output, before.YAML.Source, after.YAML.Source)
		}
	}
}
