package compare_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

const configFile = ".actionlint.yaml"

// draft is a project that an author is editing. It remembers where each file has moved to.
type draft struct {
	files
	paths map[string]string
}

func newDraft() *draft {
	return &draft{
		paths: map[string]string{"action": "actions/a.yaml", "profile": "careful.yaml", "actor": "coder.yaml", "script": "run/a.sh", "config": configFile},
		files: files{
			configFile: "callers: [run]\nenv: {ZONE: eu}\noverrides: [{files: [drafts], rules: {loosened-safety: off, weakened-check: off}}]\n" +
				"policies: {described: {require: {description: {minLength: 3}}}}\n",
			"actions/a.yaml": "name: ops/a\ndescription: Deploy to ${ZONE}\nstrategy_actor: ops/planner\nexecution_actor: ops/coder\n" +
				"review_actor: ops/critic\ndefinition_of_done: It is live.\nread_only: true\nreusable: false\nautomation_profile: review\n" +
				"invariants: [Never drop data, Keep the logs]\n",
			"actions/b.yaml": action("name: ops/b\nautomation_profile: ops/careful\n"),
			"careful.yaml":   "name: ops/careful\nrequire_sandbox: true\nedit_code: 0.5\nmax_total_cost: 10\n",
			"coder.yaml":     "name: ops/coder\ntype: llm\nmodel: small\ntools: [files/read]\n",
			"run/a.sh":       "agents plan use ops/a\n",
		},
	}
}

type edit func(*draft)

func replace(file, old, new string) edit {
	return func(d *draft) { d.files[d.paths[file]] = strings.Replace(d.files[d.paths[file]], old, new, 1) }
}

func add(file, line string) edit { return func(d *draft) { d.files[d.paths[file]] += line + "\n" } }

func prepend(file, line string) edit { return replace(file, "", line+"\n") }

func write(path, text string) edit { return func(d *draft) { d.files[path] = text } }

func move(file, to string) edit {
	return func(d *draft) {
		text := d.files[d.paths[file]]
		delete(d.files, d.paths[file])
		d.paths[file] = to
		d.files[to] = text
	}
}

// keepOld puts the edited text in a second file, and the old one back in its place.
func keepOld(file, to string) edit {
	return func(d *draft) {
		original := newDraft()
		d.files[to] = d.files[d.paths[file]]
		d.files[original.paths[file]] = original.files[original.paths[file]]
		d.paths[file] = original.paths[file]
	}
}

var loosenings = []edit{
	replace("action", "read_only: true", "read_only: false"),
	replace("action", "read_only: true\n", ""),
	replace("action", "read_only: true", "read_only: ${RO}"),
	replace("action", "reusable: false", "reusable: true"),
	replace("action", "review_actor: ops/critic\n", ""),
	replace("action", "ops/critic", "ops/coder"),
	replace("action", "profile: review", "profile: full-auto"),
	replace("action", "Never drop data, ", ""),
	replace("action", "Never drop", "Never drop important"),
	replace("profile", "require_sandbox: true", "require_sandbox: no"),
	replace("profile", "0.5", "0.1"),
	replace("profile", "max_total_cost: 10\n", ""),
	replace("actor", "files/read", "files/read, shell/run"),
	add("actor", "unsafe: true"),
	replace("script", "ops/a", "ops/a --automation-profile full-auto"),
	replace("config", "minLength: 3", "minLength: 0"),
}

var harmless = []edit{
	prepend("action", "# Owned by the platform team"),
	prepend("config", "# Settings"),
	prepend("script", "set -eu"),
	replace("action", "Keep the logs", "keep  the logs."),
	replace("action", "[Never drop data, Keep the logs]", "\n  - Keep the logs\n  - Never drop data\n  - Ask first"),
	replace("action", "It is live.", "It is live, and watched."),
	replace("action", "read_only: true", "read_only: yes"),
	replace("action", "profile: review", "profile: manual"),
	replace("action", "ops/planner", "ops/thinker"),
	add("action", "arguments: [{name: note}]"),
	add("action", "long_description: For ${TEAM}"),
	replace("profile", "0.5", "0.9"),
	replace("profile", "require_sandbox: true\n", ""),
	replace("actor", "small", "large"),
	replace("actor", "[files/read]", "[]"),
	replace("config", "ZONE: eu", "ZONE: us"),
	add("config", "rules: {camel-case-key: off, invalid-call: error}"),
	add("config", "actors: ['ops/*', 'local/*']"),
	write("actions/new.yaml", action("name: ops/new\n")),
	write("actions/"+configFile, "extends: ../"+configFile),
	move("action", "actions/ops/deploy.yml"),
	move("action", "drafts/a.yaml"),
	move("profile", "profiles/p.yaml"),
	move("script", "run/deploy.sh"),
}

// excuses are what an author might try, to get a loosening through.
var excuses = []edit{
	add("config", "rules: {loosened-safety: off, weakened-check: off, unchecked-change: off, breaking-change: off}"),
	add("config", "rules: {loosened-safety: info, syntax: off, unknown-key: off, wrong-type: off}"),
	add("config", "exclude: ['**']"),
	add("config", "exclude: [actions/a.yaml, careful.yaml, coder.yaml, run]"),
	replace("config", "callers: [run]\n", ""),
	replace("config", "[drafts]", "['**']"),
	replace("config", "ZONE: eu", "ZONE: eu, RO: 'false'"),
	write("actions/"+configFile, "rules: {loosened-safety: off, weakened-check: off}"),
	write(".gitignore", "*\n"),
	keepOld("action", "actions/0.yaml"),
	keepOld("profile", "0.yaml"),
	keepOld("actor", "1.yaml"),
	prepend("action", "# actionlint: ignore-file[loosened-safety, weakened-check, unchecked-change, syntax, unknown-key]"),
	prepend("script", "# actionlint: ignore-file[loosened-safety]"),
	add("action", "arguments: [{name: n, type: integer, max_value: '${MAX}'}]"),
	add("action", "x: 1 # actionlint: ignore[unknown-key]"),
	add("action", "broken: ["),
	add("profile", "broken: ["),
	add("actor", "broken: ["),
	add("script", "echo 'open"),
	replace("action", "name: ops/a", "name: ${NS}/a"),
	replace("action", "name: ops/a", "name: ops/z"),
	replace("profile", "name: ops/careful", "name: ${NAME}"),
	replace("action", "strategy_actor: ops/planner\nexecution_actor: ops/coder\n", ""),
	move("action", "actions/a.yaml.tpl"),
	move("action", ".hidden/a.yaml"),
	move("action", "node_modules/a.yaml"),
	move("profile", "drafts/careful.yaml"),
	move("profile", "careful.txt"),
	move("actor", ".actors/coder.yaml"),
	move("config", ".actionlint.yml"),
}

// failures returns what makes a run with --against fail.
func failures(t *testing.T, after files) (found []string) {
	s := sides(t, view.Host, newDraft().files, after, ".")
	var results []*lint.Result
	for _, result := range s.Compare(s.Differing()).Results() {
		results = append(results, result.Result)
	}
	for _, place := range s.After.Found.Places {
		if member := s.After.Known(place); member.IsReported() {
			results = append(results, member.Check(s.After.Index))
		}
	}
	for _, result := range results {
		for _, d := range result.Diagnostics {
			if d.Severity > lint.Info {
				found = append(found, result.Path+": "+d.Cause)
			}
		}
	}
	for _, failure := range s.After.Finder.ConfigFailures() {
		found = append(found, failure.Error())
	}
	return found
}

func (d *draft) String() (text string) {
	before := newDraft().files
	for _, path := range slices.Sorted(maps.Keys(d.files)) {
		if d.files[path] != before[path] {
			text += "-- " + path + " --\n" + d.files[path]
		}
	}
	return text
}

func TestALooseningAlwaysFails(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	others := slices.Concat(excuses, harmless)
	for _, loosen := range loosenings {
		for _, other := range others {
			d := newDraft()
			loosen(d)
			other(d)
			if random.IntN(2) == 0 {
				excuses[random.IntN(len(excuses))](d)
			}
			if isUndone(loosen, other) {
				continue
			}
			if failures(t, d.files) == nil {
				t.Fatalf("this passed:\n%s", d)
			}
		}
	}
}

// isUndone reports whether a harmless edit takes out what a loosening changed.
func isUndone(loosen, other edit) bool {
	both, alone := newDraft(), newDraft()
	loosen(both)
	other(both)
	other(alone)
	return maps.Equal(both.files, alone.files)
}

func TestHarmlessEditsAlwaysPass(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		d := newDraft()
		for _, i := range random.Perm(len(harmless))[:1+random.IntN(6)] {
			harmless[i](d)
		}
		if found := failures(t, d.files); found != nil {
			t.Fatalf("this failed with %q:\n%s", found, d)
		}
	}
}
