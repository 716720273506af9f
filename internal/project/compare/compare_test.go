package compare_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

type files map[string]string

var (
	linter  = lint.New(rules.All(), nil)
	root, _ = filepath.Abs("/nowhere/on/the/disk")
)

func memory(system view.System, texts files) view.View {
	texts = maps.Clone(texts)
	texts[".git/HEAD"] = ""
	return view.Memory{Working: root, Files: texts, System: system}.View()
}

// sides lints a project that exists only in memory, and returns it beside an older one.
func sides(t *testing.T, system view.System, before, after files, paths ...string) compare.Sides {
	t.Helper()
	finder := discover.NewFinder(memory(system, after), discover.Options{RuleIDs: linter.RuleIDs()})
	members := map[*discover.Place]*project.Member{}
	now := &project.Project{
		Reader: &project.Reader{Linter: linter, Files: finder.Files}, Finder: finder, Index: &index.Index{},
		Found: finder.Walk(discover.Request{Paths: paths, ForComparison: true}),
		Known: func(place *discover.Place) *project.Member { return members[place] },
	}
	for _, place := range now.Found.Places {
		member, err := now.Reader.Lint(place)
		if err != nil {
			t.Fatal(err)
		}
		members[place] = member
		now.Index.Add(member.Facts)
	}
	return compare.Sides{Before: now.In(memory(system, before)), After: now, Root: root, Ref: "main"}
}

// describe returns a line for each change and each edit.
func describe(s compare.Sides) (lines []string) {
	for _, change := range s.Compare(s.Differing()).Changes {
		line := fmt.Sprint(change.Kind, " ", change.Name, " ", change.Status)
		for _, user := range change.UsedBy {
			line += ", used by " + filepath.ToSlash(user.Path)
		}
		lines = append(lines, line)
		for _, edit := range change.Edits {
			values, _ := json.Marshal([]any{edit.Before, edit.After})
			line := fmt.Sprintf("  %s %s", edit.Key, values)
			for _, finding := range edit.Findings {
				line += fmt.Sprintf(" %s (%d uses, %d mentions)", finding.Rule.ID, len(finding.Uses), len(finding.Mentions))
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func action(text string) string { return text + marked.Rest(text) }

func TestTwoProjectsInMemory(t *testing.T) {
	before := files{
		".actionlint.yaml":   "callers: ['*.sh']\nenv: {DB_PASSWORD: hunter-one}\n",
		"actions/a.yaml":     action("name: ops/a\nautomation_profile: ops/careful\narguments: [{name: version}]\n"),
		"actions/gone.yaml":  action("name: ops/gone\ndescription: It goes\n"),
		"actions/moves.yaml": action("name: ops/moves\n"),
		"actions/same.yaml":  action("name: ops/same\n"),
		"careful.yaml":       "name: ops/careful\nrequire_sandbox: true\n",
		"a.sh":               "agents plan use ops/a --arg version=1\nagents plan use ops/a\nA=ops/a\n",
		"b.sh":               "agents plan use ops/same --arg api_token=hunter-one\n",
	}
	after := maps.Clone(before)
	delete(after, "actions/gone.yaml")
	delete(after, "actions/moves.yaml")
	maps.Copy(after, files{
		".actionlint.yaml":   "callers: ['*.sh']\nenv: {DB_PASSWORD: hunter-two}\nrules: {camel-case-key: off}\n",
		"actions/a.yaml":     action("name: ops/a\nautomation_profile: ops/careful\n"),
		"actions/moved.yaml": before["actions/moves.yaml"],
		"actions/same.yaml":  "# Reformatted\n" + before["actions/same.yaml"],
		"careful.yaml":       "name: ops/careful\nrequire_sandbox: false\n",
		"b.sh":               "agents plan use ops/same --arg api_token=hunter-two\n",
	})
	got := describe(sides(t, view.Host, before, after, "."))
	want := strings.Split(`config .actionlint.yaml changed
  env.DB_PASSWORD ["***","***"]
  rules.camel-case-key [null,"off"]
action ops/a changed, used by a.sh
  arguments.version [{"type":"string"},null] breaking-change (1 uses, 1 mentions)
action ops/gone removed
  name ["ops/gone",null] breaking-change (0 uses, 0 mentions)
action ops/moves renamed
caller b.sh changed
  calls.ops/same ["ops/same --arg api_token=**********","ops/same --arg api_token=**********"]
automation profile ops/careful changed, used by actions/a.yaml
  require_sandbox [true,false] loosened-safety (1 uses, 0 mentions)`, "\n")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEditsShowNoPassword(t *testing.T) {
	version := func(password, sign string) files {
		return files{
			".actionlint.yaml": "callers: ['*.sh']\nenv: {DB_PASSWORD: &p " + password + ", OTHER: *p}\n",
			"a.yaml":           action("name: ops/a\n"),
			"a.sh":             "agents plan use ops/a --arg api_token" + sign + "xjvk3\n",
		}
	}
	got := strings.Join(describe(sides(t, view.Host, version("xjvk1", "="), version("xjvk2", ":"), ".")), "\n")
	if strings.Contains(got, "xjvk") || !strings.Contains(got, "env.OTHER") || !strings.Contains(got, "calls.ops/a") {
		t.Error(got)
	}
}

func TestAMoveListsWhatTheNewConfigAllows(t *testing.T) {
	before := files{
		"a/.actionlint.yaml": "actors: [local/*]\npolicies: {p: {require: {description: {maxLength: 50}}}}\n",
		"b/.actionlint.yaml": "policies: {p: {require: {description: {maxLength: 90}}}}\n",
		"a/x.yaml":           action("name: ops/a\n"),
	}
	after := maps.Clone(before)
	after["b/x.yaml"] = after["a/x.yaml"]
	delete(after, "a/x.yaml")
	got := describe(sides(t, view.Host, before, after, "."))
	want := []string{`  allowed.actors ["local/*","any name"]`, `  policies.p [null,"may accept more"]`}
	if !slices.Equal(got[1:], want) {
		t.Errorf("got %q", got)
	}
}

func TestACallShowsNoWordOfAPassword(t *testing.T) {
	before := files{".actionlint.yaml": "callers: ['*.sh']\n", "a.yaml": action("name: ops/a\n")}
	for _, arg := range []string{
		"db_password='correct horse xjvk'", `api_token="Bearer xjvk"`, `'db_pasword=a" xjvk'`, "token='a\nxjvk'",
		"token='$xjvk'", "config=password='a xjvk'", "a=b --env=DB_PASSWORD='a xjvk'",
		"db_password=“a xjvk b”", "‘db_password=a xjvk’", "a=b –arg password xjvk",
		"a=Authorization:\u00a0Bearer\u00a0xjvk8K2mP9vL4", "a='Authorization:\u3000Bearer\u3000xjvk8K2mP9vL4'",
	} {
		after := maps.Clone(before)
		after["a.sh"] = "agents plan use ops/a --arg " + arg + " --arg title='Two words'\n"
		got := strings.Join(describe(sides(t, view.Host, before, after, ".")), "\n")
		if strings.Contains(got, "xjvk") || !strings.Contains(got, "title=Two words") {
			t.Error(got)
		}
	}
}

func TestWhichEditsOfACallsWordsAreChanges(t *testing.T) {
	for _, test := range []struct {
		before, after string
		isChange      bool
	}{
		{`dry="{{ dry }}"`, `dry="{{ !dry }}"`, true},
		{`dir="$ROOT/build"`, `dir="$ROOT/../build"`, true},
		{`dry="${DRY:-true}"`, `dry="${DRY:+true}"`, true},
		{`dry=false --arg dry=true`, `dry=true --arg dry=false`, true},
		{`dry=$A --arg dry=$B`, `dry=$B --arg dry=$A`, true},
		{`env="$STAGE-$REGION"`, `env="STAGE-$REGION"`, true},
		{`a=1 --token abc123xyz`, `a=1 --token def456uvw`, true},
		{`a=1 --from "$A" --to "$B"`, `a=1 --from "$B" --to "$A"`, true},
		{`a=1 --automation-profile "ops/strict-$E"`, `a=1 --automation-profile "ops/loose-$E"`, true},
		{`env="{{ prod }}"`, `env=prod`, true},
		{`dir=$ROOT/build`, `dir="${ROOT}"/build`, false},
		{`a=1 --arg b=$B`, `b=$B --arg a=1`, false},
	} {
		version := func(words string) files {
			return files{
				".actionlint.yaml": "callers: ['*.sh']\n", "a.yaml": action("name: ops/a\n"),
				"a.sh": "agents plan use ops/a --arg " + words + "\n",
			}
		}
		got := strings.Join(describe(sides(t, view.Host, version(test.before), version(test.after), ".")), "\n")
		if strings.Contains(got, "calls.ops/a") != test.isChange {
			t.Errorf("%+v gives %s", test, got)
		}
	}
}

func TestCallsThatLookAlikeInTheReviewCannotSwapProfiles(t *testing.T) {
	for arg, newProject := range map[string]string{"env=$": "app", "secret=db/": "web"} {
		version := func(project, prod, test string) files {
			call := "agents plan use ops/a " + project + " --arg " + arg + "%s --automation-profile %s\n"
			return files{
				".actionlint.yaml": "callers: ['*.sh']\n", "a.yaml": action("name: ops/a\n"),
				"a.sh": fmt.Sprintf(call, "PROD", prod) + fmt.Sprintf(call, "TEST", test),
			}
		}
		before := version("app", "manual", "ci")
		after := version(newProject, "ci", "manual")
		got := strings.Join(describe(sides(t, view.Host, before, after, ".")), "\n")
		if strings.Count(got, "loosened-safety") != 1 {
			t.Errorf("%s gives %s", arg, got)
		}
	}
}

func TestAnActorsValueWithAnUnknownTagIsCompared(t *testing.T) {
	version := func(file string) files {
		const actor = "name: local/coder\nprovider: anthropic\nmodel: m1\n"
		return files{
			"a.yaml":            action("execution_actor: local/coder\n"),
			"actors/coder.yaml": actor + "tools: !include " + file + "\npassword: !vault xjvk-" + file + "\n",
		}
	}
	got := strings.Join(describe(sides(t, view.Host, version("few.yaml"), version("all.yaml"), ".")), "\n")
	if !strings.Contains(got, `tools ["few.yaml","all.yaml"] loosened-safety`) || strings.Contains(got, "xjvk") {
		t.Error(got)
	}
}

func TestAnActorsEditsShowNoPassword(t *testing.T) {
	const actor = "name: local/coder\nprovider: anthropic\nmodel: m1\n"
	before := files{"a.yaml": action(""), "actors/coder.yaml": actor}
	for _, added := range []string{
		`args: [--header, "Authorization: Bearer xjvk2c3d4"]`,
		`headers: [{name: Authorization, value: ApiKey xjvk2c3d4}]`,
		`args: ["--password=Zq xjvk"]`,
		`env: ["DB_PASSWORD=Zq xjvk"]`,
		`command: srv --password "Zq1 xjvk"`,
		`credentials: {type: service_account, key: xjvk1b2c3d4}`,
		`api_keys: {default: xjvk1, openai: xjvk2b2c3d4}`,
	} {
		after := maps.Clone(before)
		after["actors/coder.yaml"] = actor + "mcp_servers: [{name: db, " + added + "}]\n"
		got := strings.Join(describe(sides(t, view.Host, before, after, ".")), "\n")
		if strings.Contains(got, "xjvk") || !strings.Contains(got, "***") {
			t.Errorf("%s gives %s", added, got)
		}
	}
}

func TestAMisplacedVariableShowsNoPassword(t *testing.T) {
	before := files{".actionlint.yaml": "{}\n", "a.yaml": action("")}
	for _, config := range []string{
		"environment: {GITHUB_TOKEN: xjvk}", "env:\nDB_PASSWORD: xjvk", "env:\n  DB_PASSWORD:xjvk1", "env: {DB_PASSWORD:xjvk1}",
		`env: ["DB_PASSWORD=Zq xjvk"]`, "env: {AUTHORIZATION: Bearer xjvk}", "rules: {env: {DB_PASSWORD: xjvk}}",
	} {
		after := files{".actionlint.yaml": config + "\noverrides: [{rules: {exposed-secret: info}}]\n", "a.yaml": action("")}
		got := strings.Join(describe(sides(t, view.Host, before, after, ".")), "\n")
		if strings.Contains(got, "xjvk") || !strings.Contains(got, `"exposed-secret":"info"`) {
			t.Error(got)
		}
	}
}

func TestAPathInAnotherCaseIsTheSameFile(t *testing.T) {
	before, after := files{"actions/a.yaml": action("read_only: true\n")}, files{"actions/a.yaml": action("")}
	for system, want := range map[view.System]int{view.MacOS: 1, view.Linux: 0} {
		if filepath.Separator != '/' {
			t.Skip("these systems have other paths")
		}
		s := sides(t, system, before, after, "Actions")
		if results := s.Compare(s.Differing()).Results(); len(results) != want {
			t.Errorf("%s: got %d results, want %d", system, len(results), want)
		}
	}
}

func TestDocumentedExamples(t *testing.T) {
	for _, rule := range rules.All() {
		if !rule.Has(lint.AboutChange) {
			continue
		}
		for example, want := range map[string]string{rule.Doc.Bad: rule.ID, rule.Doc.Good: ""} {
			s := sides(t, view.Host, files{"a.yaml": action(rule.Doc.Before + "\n")}, files{"a.yaml": action(example + "\n")}, ".")
			got := ""
			for _, result := range s.Compare(s.Differing()).Results() {
				for _, d := range result.Diagnostics {
					got += d.Rule.ID
				}
			}
			if got != want {
				t.Errorf("%q: got %q, want %q", example, got, want)
			}
		}
	}
}

// opening is a view that notes the name of each file that is opened.
type opening struct {
	view.View
	names *sync.Map
}

func (o opening) Open(path string) (io.ReadCloser, error) {
	o.names.Store(filepath.Base(path), true)
	return o.View.Open(path)
}

func TestAFileThatHasItsOldTextIsNotReadAgain(t *testing.T) {
	const text = "name: ops/a\nexecution_actor: ${ACTOR}\n"
	before := files{"same.yaml": text, "edited.yaml": text, "fixed.yaml": text, "env/value.yaml": text}
	after := maps.Clone(before)
	after["edited.yaml"] += "read_only: false\n"
	after["env/.actionlint.yaml"] = "env: {ACTOR: local/coder}\n"
	s := sides(t, view.Host, before, after, ".")
	opened := opening{s.After.Reader.Files, &sync.Map{}}
	s.After.Reader.Files = opened
	for _, place := range s.After.Found.Places {
		member := s.After.Known(place)
		member.HasOldText = view.Has(s.Before.Reader.Files, place.Real, member.Text)
		if place.Path == "fixed.yaml" {
			member.Update(linter.Lint(member.Input(text + "reusable: true\n")))
		} else {
			member.Diagnostics = nil // so that it frees its text
		}
		member.Shrink()
	}
	var differing []string
	for _, id := range s.Differing() {
		differing = append(differing, filepath.Base(id))
	}
	if diff := cmp.Diff([]string{"edited.yaml", "value.yaml", "fixed.yaml"}, differing); diff != "" {
		t.Error(diff)
	}
	if _, isOpened := opened.names.Load("same.yaml"); isOpened {
		t.Error("same.yaml was read again")
	}
}
