package lsp_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var project = map[string]string{
	".actionlint.yaml":         "callers: [scripts, Makefile, '*.md', '.github/workflows/*']\n",
	"actions/deploy.yaml":      action("name: ops/deploy\ndescription: To ${stage}\nreview_actor: team/judge\nautomation_profile: team/slow\narguments:\n  - name: force\n  - name: stage\n    required: true\n"),
	"actions/other.yaml":       action("name: ops/other\narguments: [{name: stage}]\n"),
	"actors/judge.yaml":        "name: team/judge\nmodel: large\n",
	"actors/unused.yaml":       "name: team/unused\nmodel: small\n",
	"profiles/slow.yaml":       "name: team/slow\napprove_plan: 1\n",
	"scripts/run.sh":           "# 😀 ops/deploy\nagents plan use ops/deploy --arg stage=a\nagents plan use ops/other --arg stage=b --automation-profile team/slow\n",
	"Makefile":                 "all:\n\tagents plan use 'ops/deploy' --arg \"stage=$(STAGE)\"\n",
	"README.md":                "```sh\r\nagents plan use ops/deploy --arg=stage=c\r\n```\r\n",
	".github/workflows/ci.yml": "jobs:\n  a:\n    steps:\n      - run: agents plan use ops/deploy --arg stage=d\n",
}

func newProject(t *testing.T) folder {
	f := newFolder(t)
	for name, text := range project {
		f.write(name, text)
	}
	return f
}

// openAt opens a file with the cursor just inside the first place that has the text at, and more text at its end.
func (e *editor) openAt(f folder, name, at, more string) *buffer {
	return e.open(f.uri(name), strings.Replace(f.read(name), at, at[:1]+"‸"+at[1:], 1)+more)
}

// places returns each location of an answer as the file's name, the line and the text there.
func (b *buffer) places(f folder, method string) (places []string) {
	params := b.params(object{"position": b.cursor, "context": object{"includeDeclaration": true}})
	for _, l := range call[[]location](b.editor, "textDocument/"+method, params) {
		name := strings.TrimPrefix(l.URI, f.uri("")+"/")
		start, end := bounds(b.t, f.read(name), l.Range)
		places = append(places, fmt.Sprintf("%s:%d:%s", name, l.Range.Start.Line+1, f.read(name)[start:end]))
	}
	return places
}

func TestNavigationAcrossFiles(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	for _, c := range [][4]string{
		{"actions/deploy.yaml", "team/judge", "definition", "actors/judge.yaml:1:team/judge"},
		{"actions/deploy.yaml", "team/slow", "definition", "profiles/slow.yaml:1:team/slow"},
		{"actions/deploy.yaml", "team/judge", "references", "actors/judge.yaml:1:team/judge actions/deploy.yaml:3:team/judge"},
		{"actors/judge.yaml", "team/judge", "references", "actors/judge.yaml:1:team/judge actions/deploy.yaml:3:team/judge"},
		{"profiles/slow.yaml", "team/slow", "references", "profiles/slow.yaml:1:team/slow actions/deploy.yaml:4:team/slow scripts/run.sh:3:team/slow"},
		{"scripts/run.sh", "team/slow", "definition", "profiles/slow.yaml:1:team/slow"},
		{"Makefile", "ops/deploy", "definition", "actions/deploy.yaml:1:ops/deploy"},
		{"README.md", "stage", "definition", "actions/deploy.yaml:7:stage"},
		{"actions/other.yaml", "ops/other", "references", "actions/other.yaml:1:ops/other scripts/run.sh:3:ops/other"},
		{"actions/other.yaml", "stage", "references", "actions/other.yaml:2:stage scripts/run.sh:3:stage"},
	} {
		equal(t, c[0]+" "+c[1], e.openAt(f, c[0], c[1], "").places(f, c[2]), strings.Fields(c[3]))
	}
}

func TestRenameAcrossFiles(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	for _, c := range [][3]string{{"stage", "goal", "actions/deploy.yaml"}, {"stage", "goal", "Makefile"}, {"ops/deploy", "ops/ship", "actions/deploy.yaml"}, {"ops/deploy", "ops/ship", "README.md"}} {
		for _, halfTyped := range [][2]string{{"", ""}, {"state: 'open\n", "echo \"open\n"}} {
			e := start(t, f)
			open := []*buffer{e.openAt(f, "actions/deploy.yaml", c[0], halfTyped[0]), e.open(f.uri("scripts/run.sh"), f.read("scripts/run.sh")+halfTyped[1])}
			from := open[0]
			if c[2] != "actions/deploy.yaml" {
				from = e.openAt(f, c[2], c[0], "")
				open = append(open, from)
			}
			e.settle()
			want := map[string]string{"scripts/run.sh": strings.Replace(open[1].text, " "+c[0]+"=a", " "+c[1]+"=a", 1)}
			want["scripts/run.sh"] = strings.Replace(want["scripts/run.sh"], "use "+c[0], "use "+c[1], 1)
			want["actions/deploy.yaml"] = strings.ReplaceAll(open[0].text, c[0], c[1])
			for _, name := range []string{"Makefile", "README.md", ".github/workflows/ci.yml"} {
				want[name] = strings.ReplaceAll(project[name], c[0], c[1])
			}
			equal(t, fmt.Sprint(c, halfTyped), f.changedBy(call[workspaceEdit](e, "textDocument/rename", from.renameTo(c[1])), open...), want)
		}
	}
}

func TestRenameFindsTheCallsHoweverTheNameIsWritten(t *testing.T) {
	t.Parallel()
	for _, name := range []string{">-\n  ops/a", `" ops/a "`} {
		text := action("name: " + name + "\narguments: [{name: stage}]\n")
		f := newFolder(t, ".actionlint.yaml", "callers: [a.sh]\n", "actions/a.yaml", text, "a.sh", "agents plan use ops/a --arg stage=1\n")
		e := start(t, f)
		b := e.openAt(f, "actions/a.yaml", "stage", "")
		e.settle()
		changed := f.changedBy(call[workspaceEdit](e, "textDocument/rename", b.renameTo("goal")), b)
		equal(t, name, changed["a.sh"], "agents plan use ops/a --arg goal=1\n")
	}
}

func TestRenameSaysWhatItLeaves(t *testing.T) {
	t.Parallel()
	const script = "agents plan use ops/a --arg n=1\nACTION=ops/a\nmore=(--arg n=2)\nagents plan use ops/b --arg n=3\n"
	f := newFolder(t, ".actionlint.yaml", "callers: [run.sh]\ndeprecated: {ops/a: Gone}\n", "run.sh", script)
	e := start(t, f)
	for text, want := range map[string][2]string{
		"name: ops/‸a\narguments: [{name: n}]\n": {"ops/c", "actionlint did not rename 'ops/a' at .actionlint.yaml:2 and run.sh:2."},
		"name: ops/a\narguments: [{name: ‸n}]\n": {"m", "actionlint did not rename 'n' at run.sh:3."},
	} {
		call[workspaceEdit](e, "textDocument/rename", e.open(f.uri("actions/a.yaml"), action(text)).renameTo(want[0]))
		contains(t, e.lastMessage(), want[1])
	}
	call[workspaceEdit](e, "textDocument/rename", e.open(f.uri("actions/copy.yaml"), action("name: ops/‸a\n")).renameTo("ops/d"))
	contains(t, e.lastMessage(), "Another file also defines 'ops/a'")
}

func TestRenameTellsNamesakesApart(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "callers: [a, b]\n", "a/run.sh", "A=ops/a\nagents plan use $A\n", "b/run.sh", "A=ops/a\nagents plan use $A\n")
	e := start(t, f)
	call[workspaceEdit](e, "textDocument/rename", e.open(f.uri("actions/a.yaml"), action("name: ops/‸a\n")).renameTo("ops/c"))
	contains(t, e.lastMessage(), "at a/run.sh:1 and b/run.sh:1.")
}

func TestRenamingAnAction(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	b := e.openAt(f, "actions/deploy.yaml", "ops/deploy", "")
	contains(t, e.refusal("textDocument/rename", b.renameTo("ops/other")).Message, "already called")
	contains(t, e.refusal("textDocument/rename", b.renameTo("Ship")).Message, "not a valid name")
	script := e.open(f.uri("scripts/run.sh"), "agents plan use ops/'deploy'\nagents plan use far/‸away\n")
	contains(t, e.refusal("textDocument/rename", script.renameTo("ops/ship")).Message, "defined in 0 files")
	contains(t, e.refusal("textDocument/rename", b.renameTo("ops/ship")).Message, "run.sh:1:17")

	duplicate := e.open(f.uri("actions/copy.yaml"), action("name: ops/‸deploy\n"))
	changed := f.changedBy(call[workspaceEdit](e, "textDocument/rename", duplicate.renameTo("ops/copy")), duplicate)
	equal(t, "a copy takes no calls with it", slices.Collect(maps.Keys(changed)), []string{"actions/copy.yaml"})
}

func TestCompletionAcrossFiles(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	e.settle()
	for _, c := range [][3]string{
		{"actions/new.yaml", "apply_actor: team/‸", "team/judge team/unused"},
		{"actions/new.yaml", "automation_profile: team‸", "team/slow"},
		{"scripts/new.sh", "agents plan use ‸", "ops/deploy ops/other"},
		{"scripts/new.sh", "if true; then\n  agents plan use -p x ops/d‸\n", "ops/deploy"},
		{"scripts/new.sh", "agents plan use ops/deploy --arg ‸", "stage force"},
		{"scripts/new.sh", "agents plan use ops/deploy --arg stage=a \\\n  --arg \"‸\n", "force"},
		{"scripts/new.sh", "agents plan use ops/deploy --arg stage=‸", ""},
		{"scripts/new.sh", "agents plan use ops/deploy ‸", ""},
		{"scripts/new.sh", "echo ‸", ""},
		{"new.md", "Run `agents plan use ops/o‸`.", "ops/other"},
		{"elsewhere.sh", "agents plan use ‸", ""},
	} {
		b := e.open(f.uri(c[0]), c[1])
		equal(t, c[1], b.offered(), strings.Fields(c[2]))
		b.close()
	}
	b := e.open(f.uri("scripts/new.sh"), "agents plan use ops/deploy --arg f‸")
	equal(t, "an argument", b.accept("force"), "agents plan use ops/deploy --arg force=")
}

func TestHoverAcrossFiles(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	e.settle()
	shown, _ := e.openAt(f, "Makefile", "ops/deploy", "").hover()
	contains(t, shown.Value, "To ${stage}", "--arg stage (string, required)")
	shown, _ = e.openAt(f, "Makefile", "stage", "").hover()
	contains(t, shown.Value, "string, required")
	shown, _ = e.open(f.uri("actions/new.yaml"), "automation_profile: tru‸sted").hover()
	contains(t, shown.Value, "built-in", "cautious → **trusted** → auto")
}

func TestAnUnsavedEditReachesItsCallers(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	b := e.open(f.uri("actions/other.yaml"), action("name: ops/other\n"))
	equal(t, "without the argument", e.rulesOf(f.uri("scripts/run.sh")), []string{"invalid-call"})
	b.replaceAll(action("name: ops/renamed\n"))
	equal(t, "without the action", e.rulesOf(f.uri("scripts/run.sh")), []string{"unknown-action"})
	b.close()
	equal(t, "once the edit is discarded", e.rulesOf(f.uri("scripts/run.sh")), nil)
}

func TestBaselinedFindingsAreHints(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", action("readOnly: true\n"))
	write := program("actionlint", "--write-baseline", "baseline.json", ".")
	write.Dir = f.root
	must(t, write.Run())
	f.write(".actionlint.yaml", "baseline: baseline.json\n")
	b := start(t, f).open(f.uri("a.yaml"), action("readOnly: true\nreviewActor: a/b\n"))
	equal(t, "severities", []int{b.diagnostics()[0].Severity, b.diagnostics()[1].Severity}, []int{4, 2})
	must(t, os.Remove(f.path("baseline.json")))
	b.report(f.uri("baseline.json"), 3)
	equal(t, "without the baseline", b.diagnostics()[0].Severity, 2)
}

func TestNavigationToAnActorWhileALineIsHalfTyped(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	e.open(f.uri("actors/judge.yaml"), f.read("actors/judge.yaml")+"tool\nprovider: x\n")
	b := e.openAt(f, "actions/deploy.yaml", "team/judge", "read_on\nreusable: true\n")
	e.settle()
	equal(t, "references", b.places(f, "references"), []string{"actors/judge.yaml:1:team/judge", "actions/deploy.yaml:3:team/judge"})
}

func TestRenameLeavesAClosedCallerThatIsNotUTF8(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "callers: [a.md]\n", "a.md", "\x8e\xc0\x8ds: `agents plan use ops/a`\n")
	e := start(t, f)
	b := e.open(f.uri("actions/a.yaml"), action("name: ops/‸a\n"))
	contains(t, e.refusal("textDocument/rename", b.renameTo("ops/c")).Message, "a.md", "not UTF-8")

	e.open(f.uri("a.md"), "実行: `agents plan use ops/a`\n")
	e.settle()
	call[workspaceEdit](e, "textDocument/rename", b.renameTo("ops/c"))
}

func TestRenameLeavesAWordThatAnotherCallShares(t *testing.T) {
	t.Parallel()
	const ours = "x: {command: &c [agents, plan, use, ops/a, --arg, &v n=1]}\n"
	for other, isRefused := range map[string]bool{
		"y: {command: [agents, plan, use, ops/b, --arg, *v]}\n": true, "y: {command: *c}\n": false, "": false,
	} {
		f := newFolder(t, ".actionlint.yaml", "callers: [w.yml]\n", "w.yml", ours+other)
		e := start(t, f)
		b := e.open(f.uri("actions/a.yaml"), action("name: ops/a\narguments: [{name: ‸n}]\n"))
		if isRefused {
			contains(t, e.refusal("textDocument/rename", b.renameTo("m")).Message, "w.yml:1", "alias")
		} else {
			contains(t, f.changedBy(call[workspaceEdit](e, "textDocument/rename", b.renameTo("m")), b)["w.yml"], "&v m=1")
		}
	}
}

func TestRenameNamesAPolicyOnTheArgument(t *testing.T) {
	t.Parallel()
	const config = "env: {}\npolicies:\n  p: {require: {arguments: {contains: {properties: {name: {const: env}}}}}}\n# about env\n"
	f := newFolder(t, ".actionlint.yaml", config)
	e := start(t, f)
	b := e.open(f.uri("actions/a.yaml"), action("arguments: [{name: ‸env}]\n"))
	call[workspaceEdit](e, "textDocument/rename", b.renameTo("stage"))
	contains(t, e.lastMessage(), "did not rename 'env' at .actionlint.yaml:3.")
}
