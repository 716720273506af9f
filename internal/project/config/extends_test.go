package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

func parseTeam(text string, files map[string]string) *Config {
	all := maps.Clone(files)
	all["team/"+FileName] = text
	return Parse(at("team/"+FileName), text, ruleIDs, readFrom(all))
}

func TestTheNearerFileWinsAndListsAreJoined(t *testing.T) {
	c := parseTeam("rules: {missing-key: info}\nextends: [../one.yaml, ../two.yaml]\nactors: [local/team]\nexclude: [drafts]", map[string]string{
		"one.yaml":       "extends: base/root.yaml\nenv: {A: one, B: one}",
		"two.yaml":       "extends: base/root.yaml\nenv: {B: two}\nexclude: [old]",
		"base/root.yaml": "rules: {missing-key: off, camel-case-key: error}\nactors: [local/root]\nenv: {A: root}\nbaseline: known.json",
	})
	got := c.SettingsFor(at("team/a.yaml"))
	if c.Broken() || !maps.Equal(got.Rules, map[string]string{"missing-key": "info", "camel-case-key": "error"}) ||
		!maps.Equal(got.Env, map[string]string{"A": "one", "B": "two"}) || !slices.Equal(got.Actors, []string{"local/root", "local/team"}) {
		t.Errorf("got %+v with %v", got, c.Failures())
	}
	for path, want := range map[string]bool{"old/a.yaml": true, "team/drafts/a.yaml": true, "team/old/a.yaml": false, "drafts/a.yaml": false} {
		if c.Exclude().Match(at(path)) != want {
			t.Errorf("excluding %s must be %t", path, want)
		}
	}
	if c.Baseline() != at("base/known.json") {
		t.Errorf("the baseline is %s", c.Baseline())
	}
}

func TestDeprecationsAreMergedAndAStaleOneGetsANote(t *testing.T) {
	c := parseTeam("extends: ../base.yaml\ndeprecated: {ops/deploy: Ask us, ops/depoly: }", map[string]string{
		"base.yaml": "deprecated:\n  ops/deploy: Use ops/ship\n  data/gone: >\n    Use\n    data/new\n",
	})
	want := map[string]string{"ops/deploy": "Ask us", "ops/depoly": "", "data/gone": "Use data/new"}
	if got := c.SettingsFor(at("team/a.yaml")).Deprecated; c.Broken() || !maps.Equal(got, want) {
		t.Errorf("got %v with %v", got, c.Failures())
	}
	project := &index.Index{}
	project.Add(&index.Facts{Name: "ops/deploy"})
	var notes []string
	for _, note := range c.StaleDeprecations(project) {
		notes = append(notes, note.Error())
	}
	if !slices.Equal(notes, []string{
		at("base.yaml") + ":3:3: 'data/gone' is deprecated, but no action has that name. Remove it from 'deprecated' once nothing calls it",
		at("team/"+FileName) + ":2:34: 'ops/depoly' is deprecated, but no action has that name. Did you mean 'ops/deploy'?",
	}) {
		t.Errorf("got %q", notes)
	}
}

func TestMistakesInExtends(t *testing.T) {
	files := map[string]string{"loop.yaml": "\nextends: team/" + FileName, "bad.yaml": "rulse: {}"}
	for text, want := range map[string]string{
		"extends: ../loop.yaml":   at("loop.yaml") + ":2:10: Extending 'team/.actionlint.yaml' leads back to this file",
		"extends: " + FileName:    ":1:10: Extending '.actionlint.yaml' leads back to this file",
		"extends: [../gone.yaml]": ":1:11: The config '../gone.yaml' cannot be read: file does not exist",
		"extends: ../bad.yaml":    at("bad.yaml") + ":1:1: Unknown key 'rulse'. Did you mean 'rules'?",
		"extends: [1]":            ":1:11: 'extends' must be the path of a file",
		"extends: {file: a.yaml}": ":1:10: 'extends' must be a list",
		"baseline: [a.json]":      ":1:11: 'baseline' must be the path of a file",
	} {
		if got := parseTeam(text, files).Failures(); len(got) != 1 || !strings.Contains(got[0].Error(), want) {
			t.Errorf("%q: got %v, want %q", text, got, want)
		}
	}
}

func TestALongChainInWhichEachFileIsNamedTwice(t *testing.T) {
	const length = 300
	files := map[string]string{fmt.Sprint(length): "actors: [local/last]"}
	for i := range length {
		files[fmt.Sprint(i)] = fmt.Sprintf("extends: ['%d', '%[1]d']", i+1)
	}
	c := parseTeam("extends: ../0", files)
	if actors := c.SettingsFor(at("a.yaml")).Actors; c.Broken() || len(actors) != 1 {
		t.Errorf("got %v with %v", actors, c.Failures())
	}
}

// FuzzPoliciesAndExtends runs whatever policies a config and its base define on an action.
func FuzzPoliciesAndExtends(f *testing.F) {
	const action = "name: local/a\ndescription: A\nstrategy_actor: a/b\nexecution_actor: a/b\ndefinition_of_done: B\n" +
		"invariants: [One]\narguments: [{name: a, type: integer, default: 1}]\ninputs_schema: {type: object}\n"
	f.Add("extends: ../base.yaml\nrules: {a: error}", "policies: {a: {message: M, when: {read_only: false}, require: {review_actor: {type: string}}}}", action)
	f.Add("policies: {b: {files: ['*.yaml'], require: {invariants: {contains: {const: Two}}, state: [archived]}}}", "extends: team/"+FileName, action)
	f.Add("policies: {c: {require: {arguments: {items: {properties: {default: {$ref: '#/$defs/d'}}}, $defs: {d: {not: {minimum: 0}}}}}}}", "", action)
	f.Add("policies: {d: {require: {name: {anyOf: [{pattern: '^(ops|data)/'}, {maxLength: 2}]}, inputs_schema: {required: [x]}}}}", "", action)
	f.Fuzz(func(t *testing.T, text, base, action string) {
		c := parseTeam(text, map[string]string{"base.yaml": base})
		c.Failures() // it panics on a span outside its file
		result := lint.New(nil, nil).Lint(lint.Input{Text: action, Settings: c.SettingsFor(at("team/a.yaml"))})
		if result.Err != nil {
			t.Fatal(result.Err)
		}
		for _, d := range result.Diagnostics {
			if d.Span.Start > d.Span.End || d.Span.End > len(action) || d.Cause == "" {
				t.Fatalf("got %+v", d.Problem)
			}
		}
	})
}

func TestAPolicyThatWouldCheckNothingIsAMistake(t *testing.T) {
	for require, want := range map[string]string{
		`{name: "ops/*"}`:                                  `write a pattern`,
		`{invariants: {minLength: 5}}`:                     "Use minItems",
		`{description: {contains: {const: a}}}`:            "Use pattern",
		`{automation_profile: {not: {enum: [full_auto]}}}`: "Did you mean 'full-auto'?",
	} {
		if got := parseText("policies: {a: {require: " + require + "}}").Failures(); len(got) != 1 || !strings.Contains(got[0].Text, want) {
			t.Errorf("%s: got %v, want %q", require, got, want)
		}
	}
}

func TestCallersStayBelowTheirConfigUnlessTheySayOtherwise(t *testing.T) {
	callers := parseTeam("callers: ['**/*.sh', ../shared]", map[string]string{}).Callers()
	for path, want := range map[string]bool{"team/a/b.sh": true, "other/b.sh": false, "teams/b.sh": false, "shared/Makefile": true} {
		if callers.Match(at(path)) != want {
			t.Errorf("matching %s must be %t", path, want)
		}
	}
}
