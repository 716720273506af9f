package lsp_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
)

const (
	breaking = "breaking-change"
	loosened = "loosened-safety"
)

var guarded = action(`name: ops/deploy
read_only: true # as agreed
automation_profile: review
arguments:
  - name: stage
  - name: region
    description: |
      Where.

      Any.
invariants:
  - Keep the logs
  - Keep the keys
`)

// tryGit runs git in the folder, with none of the user's settings.
func (f folder) tryGit(arguments ...string) ([]byte, error) {
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"}
	command := exec.Command("git", append(identity, arguments...)...)
	command.Dir = f.root
	isGits := func(variable string) bool { return strings.HasPrefix(variable, "GIT_") }
	command.Env = append(slices.DeleteFunc(os.Environ(), isGits), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	return command.CombinedOutput()
}

func (f folder) git(arguments ...string) {
	f.t.Helper()
	if output, err := f.tryGit(arguments...); err != nil {
		f.t.Fatalf("git %v: %v\n%s", arguments, err, output)
	}
}

func (f folder) commit(message string) {
	f.t.Helper()
	f.git("add", "--all")
	f.git("commit", "--allow-empty", "--message", message)
}

// newBranch commits the files on main, and starts the branch work.
func newBranch(t *testing.T, files ...string) folder {
	f := newFolder(t, files...)
	f.git("init", "--initial-branch", "main")
	f.commit("Start")
	f.git("checkout", "-b", "work")
	return f
}

type status struct {
	Against string
	Notes   []string
}

func (e *editor) status() (last status) {
	e.t.Helper()
	e.settle()
	all := e.heard["actionlint/status"]
	must(e.t, json.Unmarshal(all[len(all)-1], &last))
	return last
}

func (e *editor) initializeWith(f folder, options object) *editor {
	call[any](e, "initialize", object{"rootUri": f.uri(""), "capabilities": modern, "initializationOptions": options})
	return e
}

func (b *buffer) substitute(old, new string) {
	b.t.Helper()
	if !strings.Contains(b.text, old) {
		b.t.Fatalf("%q is not in %q", old, b.text)
	}
	b.replaceAll(strings.Replace(b.text, old, new, 1))
}

func TestChangesAsYouType(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "a.yaml", guarded, "b.yaml", action("name: ops/other\n"))
	e := start(t, f)
	b := e.open(f.uri("a.yaml"), guarded)
	b.has()
	b.substitute("read_only: true", "read_only: false")
	b.substitute("profile: review", "profile: full-auto")
	b.substitute("  - name: stage\n", "")
	b.has(loosened, loosened, breaking)
	b.close()
	equal(t, "once the edits are discarded", e.rulesOf(b.uri), nil)

	must(t, os.Remove(f.path("b.yaml")))
	e.report(f.uri("b.yaml"), 3)
	equal(t, "the deleted action", e.rulesOf(f.uri("b.yaml")), []string{breaking})
	e.open(f.uri("unsaved/c.yaml"), action("name: ops/other\n")).has()
	equal(t, "once a new buffer defines it", e.rulesOf(f.uri("b.yaml")), nil)
}

func TestGitIsFollowedWithoutWatchers(t *testing.T) {
	t.Parallel()
	origin := newBranch(t, "a.yaml", guarded)
	f := folder{t, filepath.Join(t.TempDir(), "worktree")}
	origin.git("worktree", "add", "-b", "other", f.root)
	f.write("a.yaml", strings.Replace(guarded, "read_only: true", "read_only: false", 1))
	e := start(t, f)
	b := e.open(f.uri("a.yaml"), f.read("a.yaml"))
	b.has(loosened)
	f.commit("Write\n\nAction-Change: ops/deploy It must write")
	must(t, e.Await(func() bool { return strings.Contains(e.published[b.uri].Diagnostics[0].Message, "It must write") }))
	for _, offered := range b.actionsIn(b.diagnostics()[0].Range, "quickfix") {
		equal(t, "whether it can be accepted again", strings.Contains(offered.Title, "Action-Change"), false)
	}
	f.git("branch", "--force", "main")
	b.comesToHave()
}

func TestASparseCheckoutIsFollowed(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "one/a.yaml", action(""), "two/b.yaml", guarded)
	f.git("sparse-checkout", "set", "one")
	e := start(t, f)
	e.settle()
	f.git("sparse-checkout", "disable")
	f.write("two/b.yaml", strings.Replace(guarded, "read_only: true", "read_only: false", 1))
	e.open(f.uri("two/b.yaml"), f.read("two/b.yaml")).comesToHave(loosened)
}

func TestASubmoduleThatIsCheckedOutLaterIsCompared(t *testing.T) {
	t.Parallel()
	library := newBranch(t, "b.yaml", guarded)
	f := newBranch(t, "a.yaml", action(""))
	f.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "lib")
	f.commit("Add the library")
	f.git("branch", "--force", "main")
	f.git("submodule", "deinit", "lib")
	e := start(t, f)
	e.settle()
	f.git("submodule", "update", "--init")
	f.write("lib/b.yaml", strings.Replace(guarded, "read_only: true", "read_only: false", 1))
	e.open(f.uri("lib/b.yaml"), f.read("lib/b.yaml")).comesToHave(loosened)
}

func TestTheAgainstSetting(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "a.yaml", guarded)
	f.write("a.yaml", strings.Replace(guarded, "read_only: true", "read_only: false", 1))
	f.commit("Write")
	e := launch(t, "git knows no commit called 'nowhere'").initializeWith(f, object{"statusNotification": true})
	for _, c := range []struct {
		setting      any
		against      string
		rules, notes int
	}{{nil, "main", 1, 0}, {"", "", 0, 0}, {"main~0", "main~0", 1, 0}, {"HEAD", "HEAD", 0, 0}, {"nowhere", "", 0, 1}} {
		e.notify("workspace/didChangeConfiguration", object{"settings": object{"against": c.setting}})
		equal(t, "the ref", e.status().Against, c.against)
		equal(t, "the notes", len(e.status().Notes), c.notes)
		equal(t, "the findings", len(e.rulesOf(f.uri("a.yaml"))), c.rules)
	}
	f.git("update-ref", "refs/remotes/origin/master", "main")
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"against": nil}})
	equal(t, "a remote's branch comes first", e.status().Against, "origin/master")
}

func TestTheStatusHasTheCommandsNotes(t *testing.T) {
	t.Parallel()
	f := newFolder(t,
		".actionlint.yaml", "callers: [run.sh]\ninclude: [a.yaml, nothing]\ndeprecated: {ops/gone: Use another}\n",
		"a.yaml", deploy, "run.sh", "agents plan use ops/deploy 'open\n")
	command := program("actionlint", ".")
	command.Dir = f.root
	printed, _ := command.CombinedOutput()
	e := launch(t, "").initializeWith(f, object{"statusNotification": true})
	notes := e.status().Notes
	equal(t, "the notes", len(notes), 3)
	contains(t, string(printed), notes...)
	e.open(f.uri("run.sh"), "agents plan use ops/deploy\n")
	equal(t, "the notes once the script parses", len(e.status().Notes), 2)

	silent := start(t, f)
	silent.settle()
	equal(t, "for a client that did not ask", silent.heard["actionlint/status"], nil)
}

func TestRestoreTheOldValue(t *testing.T) {
	t.Parallel()
	const profile = "name: ops/careful\napprove_plan: 1.0\nsafety:\n  require_sandbox: true\n  max_total_cost: 5\n"
	const flow = "name: ops/flow\narguments: [{name: a}, {name: b, type: integer, max_value: 9}]\n"
	const config = "rules:\n  duplicate-name: error\n  too-long: info\n"
	files := map[string]string{
		"a.yaml": guarded, "flow.yaml": action(flow), "profile.yaml": profile, ".actionlint.yaml": config,
		"crlf.yaml": strings.ReplaceAll(strings.Replace(guarded, "ops/deploy", "ops/crlf", 1), "\n", "\r\n"),
	}
	var listed []string
	for name, text := range files {
		listed = append(listed, name, text)
	}
	f := newBranch(t, listed...)
	e := start(t, f)
	const region = "  - name: region\n    description: |\n      Where.\n\n      Any.\n"
	for _, c := range [][3]string{
		{"a.yaml", "read_only: true", "read_only: false"},
		{"a.yaml", "automation_profile: review\n", "automation_profile: 'full-auto'\n"},
		{"a.yaml", "  - name: stage\n", ""},
		{"a.yaml", region, ""},
		{"a.yaml", "arguments:\n  - name: stage\n" + region, "arguments: []\n"},
		{"a.yaml", "name: stage\n", "name: stage\n    required: true\n"},
		{"a.yaml", "name: region", "name: zone"},
		{"a.yaml", "name: ops/deploy", "name: ops/ship"},
		{"a.yaml", "  - Keep the logs\n", ""},
		{"a.yaml", "Keep the keys", "Keep some keys"},
		{"crlf.yaml", strings.ReplaceAll(region, "\n", "\r\n"), ""},
		{"flow.yaml", "{name: a}, ", ""},
		{"flow.yaml", "max_value: 9", "max_value: 3"},
		{"profile.yaml", "approve_plan: 1.0", "approve_plan: 0.5"},
		{"profile.yaml", "  max_total_cost: 5\n", ""},
		{".actionlint.yaml", "duplicate-name: error", "duplicate-name: off"},
	} {
		// An edit that is no finding must stay.
		text := "# Edited" + source.Newline(files[c[0]]) + strings.Replace(files[c[0]], "info", "warning", 1)
		text = strings.Replace(text, "definition_of_done: ", "definition_of_done: Also ", 1)
		b := e.open(f.uri(c[0]), text)
		b.substitute(c[1], c[2])
		found := b.diagnostics()
		i := slices.IndexFunc(found, func(d diagnostic) bool { return strings.Contains(d.Message, "Action-Change") })
		if i < 0 {
			t.Fatalf("%q has no change among %v", c, found)
		}
		restore := b.actionsIn(found[i].Range, "quickfix")[0]
		contains(t, restore.Title, "Restore the old value")
		equal(t, c[1], b.after(restore.Edit), text)
		b.close()
	}
}

func TestRestoringKeepsTheEditsBesideIt(t *testing.T) {
	t.Parallel()
	const invariants, actor = "  - Keep the logs\n  - Keep the keys\n", "name: ops/coder\nmodel: small\n"
	with := func(lines string) string { return strings.Replace(guarded, invariants, lines, 1) }
	f := newBranch(t, "a.yaml", guarded, "coder.yaml", actor, ".actionlint.yaml", "env: {}\n")
	e := start(t, f)
	for _, c := range []struct{ file, text, finding, want string }{
		{"a.yaml", with("  - Tests pass\n  - Keep the keys\n"), "removed", with("  - Keep the logs\n  - Tests pass\n  - Keep the keys\n")},
		{
			"a.yaml", with("  - Tests pass\n  - Keep the old logs\n  - Keep the new keys\n"), "new keys",
			with("  - Tests pass\n  - Keep the old logs\n  - Keep the keys\n"),
		},
		{
			"a.yaml", guarded + "inputs_schema:\n  properties: {b: {}, c: {}}\n  required: [b]\n", "now required",
			guarded + "inputs_schema:\n  properties: {b: {}, c: {}}\n",
		},
		{"coder.yaml", actor + "tools: [read, shell]\n", "'shell'", actor + "tools: [read]\n"},
		{
			".actionlint.yaml", "env: {}\nrules:\n  duplicate-name: off\n  camel-case-key: error\n", "duplicate-name",
			"env: {}\nrules:\n  camel-case-key: error\n",
		},
	} {
		b := e.open(f.uri(c.file), c.text)
		e.settle()
		found := b.diagnostics()
		i := slices.IndexFunc(found, func(d diagnostic) bool { return strings.Contains(d.Message, c.finding) })
		if i < 0 {
			t.Fatalf("%q is not among %v", c.finding, found)
		}
		equal(t, c.text, b.after(b.actionsIn(found[i].Range, "quickfix")[0].Edit), c.want)
		b.close()
	}
}

func TestRestoringLosesNoCommentAndBringsNoOtherValue(t *testing.T) {
	t.Parallel()
	for old, new := range map[string]string{
		"automation_profile: manual\n":              "automation_profile:\n  # as agreed\n  auto\n",
		"invariants:\n  - >-\n    Never push\n":     "invariants: [] # none for now\n",
		"apply_actor: &s ops/a\nreview_actor: *s\n": "apply_actor: &s ops/b\n",
	} {
		f := newBranch(t, "a.yaml", action(old))
		e := start(t, f)
		b := e.open(f.uri("a.yaml"), action(new))
		e.settle()
		b.has(loosened)
		contains(t, b.actionsIn(b.diagnostics()[0].Range, "quickfix")[0].Title, "Action-Change")
	}
}

func TestWhatCannotBeRestoredCanBeAccepted(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "a.yaml", guarded)
	e := start(t, f)
	b := e.open(f.uri("a.yaml"), guarded)
	b.substitute("read_only: true", "reusable: &no false\nread_only: *no")
	b.has(breaking, loosened)
	actions := b.actionsIn(b.diagnostics()[0].Range, "quickfix") // removing the anchor would break the file
	contains(t, actions[0].Title, "Action-Change")
	call[any](e, "workspace/executeCommand", actions[0].Command)
	contains(t, e.lastMessage(), "Action-Change: ops/deploy REASON")
}

func TestTheReviewIsTheCommands(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "team/a.yaml", guarded, "team/b.yaml", action("name: ops/other\n"))
	team := folder{t, f.path("team")}
	team.write("b.yaml", action("name: ops/other\nreviewActor: a/b\n"))
	team.command("--write-baseline", "baseline.json", ".")
	team.write(".actionlint.yaml", "baseline: baseline.json\n")
	team.write("b.yaml", action("name: ops/other\nreviewActor: a/b\nreadOnly: true\n"))
	e := launch(t, "").initializeWith(team, object{"lintClosedFiles": false})
	unsaved := map[string]string{
		"a.yaml":     strings.Replace(guarded, "read_only: true", "read_only: false", 1),
		"new/c.yaml": action("name: ops/new\nreadOnly: true\n"),
	}
	for name, text := range unsaved {
		e.open(team.uri(name), text)
	}
	page := call[struct{ Text string }](e, "actionlint/review", object{"uri": team.uri("a.yaml")}).Text
	contains(t, page, "ops/deploy", "team/b.yaml", "team/new/c.yaml", "A baseline hides 1 finding")

	call[any](e, "workspace/executeCommand", object{"command": "actionlint.showReview"})
	var shown struct{ URI string }
	must(t, json.Unmarshal(e.heard["window/showDocument"][0], &shown))
	contains(t, shown.URI, "review.md")

	for name, text := range unsaved {
		team.write(name, text)
	}
	command := program("actionlint", "--against", "main", "--format", "markdown", ".")
	command.Dir = team.root
	printed, _ := command.Output() // the findings make it fail
	equal(t, "the review", page, string(printed))

	e.notify("workspace/didChangeConfiguration", object{"settings": object{"against": ""}})
	contains(t, e.refusal("actionlint/review", nil).Message, "'against' is empty")
	contains(t, start(t, newFolder(t)).refusal("actionlint/review", nil).Message, "not in a git repository")
}

func TestAReviewFromAnInnerFolderIsOfTheOuterOne(t *testing.T) {
	t.Parallel()
	loosened := strings.Replace(guarded, "read_only: true", "read_only: false", 1)
	for _, name := range []string{"team", ".team"} {
		outer := newBranch(t, "a.yaml", guarded, name+"/b.yaml", action("name: ops/inner\nread_only: true\n"))
		inner := folder{t, outer.path(name)}
		outer.write("a.yaml", loosened)
		inner.write("b.yaml", action("name: ops/inner\n"))
		e := start(t, outer, inner)
		page := call[struct{ Text string }](e, "actionlint/review", object{"uri": inner.uri("b.yaml")}).Text
		contains(t, page, "2 changes need a decision", "Checked 2 files")
	}
}

func TestAReviewOfNoFileIsOfTheFirstFolder(t *testing.T) {
	first := newBranch(t, "a.yaml", guarded)
	second := newFolder(t)
	t.Chdir(second.root) // the server's working folder
	e := start(t, first, second)
	for _, params := range []any{nil, object{"uri": "untitled:1"}} {
		contains(t, call[struct{ Text string }](e, "actionlint/review", params).Text, "Compared with `main`")
	}
}

// wrapGit returns a server whose git is a script, which runs some shell first.
func wrapGit(t *testing.T, shell string) *editor {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for git is a shell script")
	}
	real, err := exec.LookPath("git")
	must(t, err)
	bin := newFolder(t, "git", "#!/bin/sh\n"+shell+"\nexec '"+real+"' \"$@\"\n")
	must(t, os.Chmod(bin.path("git"), 0o755))
	return launch(t, "", "PATH="+bin.root+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestAKeystrokeStartsNoProcess(t *testing.T) {
	f := newBranch(t, "a.yaml", guarded, ".actionlint.yaml", "")
	f.write("a.yaml", strings.Replace(guarded, "read_only: true", "read_only: false", 1))
	f.commit("Write\n\nAction-Change: ops/deploy It must write")
	f.git("checkout", "main")
	f.commit("Go on")
	f.git("checkout", "work")
	f.git("merge", "--no-edit", "main")
	started := newFolder(t, "log", "")
	e := wrapGit(t, `echo "$@" >>'`+started.path("log")+"'").initialize(modern, f)
	b := e.open(f.uri("a.yaml"), f.read("a.yaml"))
	b.has(loosened)
	config := e.open(f.uri(".actionlint.yaml"), "")
	config.has()
	before := started.read("log")
	b.substitute("profile: review", "profile: full-auto")
	equal(t, "the severities", []int{b.diagnostics()[0].Severity, b.diagnostics()[1].Severity}, []int{3, 2})
	config.replaceAll("rules: {duplicate-name: off}\n")
	config.has("weakened-check")
	b.replaceAll("no: action\n")
	e.settle()
	equal(t, "the processes", started.read("log"), before)
}

func TestTheFirstDiagnosticDoesNotWaitForGit(t *testing.T) {
	f := newBranch(t, "a.yaml", guarded)
	gate := newFolder(t, "closed", "")
	e := wrapGit(t, "while [ -e '"+gate.path("closed")+"' ]; do sleep 0.05; done").initialize(modern, f)
	uri := f.uri("a.yaml")
	text := strings.Replace(guarded, "read_only: true", "readOnly: false", 1)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "text": text}})
	must(t, e.Await(func() bool { return len(e.published[uri].Diagnostics) > 0 }))
	equal(t, "before git answers", codesOf(e.published[uri].Diagnostics), []string{camelCase})
	must(t, os.Remove(gate.path("closed")))
	equal(t, "afterwards", e.rulesOf(uri), []string{camelCase, loosened})
}

func TestWithoutGit(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "a.yaml", guarded)
	e := launch(t, "git is not installed", "PATH="+t.TempDir()).initialize(modern, f)
	e.open(f.uri("a.yaml"), strings.Replace(guarded, "read_only: true", "readOnly: false", 1)).has(camelCase)
}

func TestGitHasTheLastWordOnWhatIsIgnored(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "build/kept.yaml", action("readOnly: true\n"))
	f.write(".gitignore", "build/\n")
	f.write("ignores", "local/\n")
	f.git("config", "core.excludesFile", f.path("ignores"))
	f.write("local/a.yaml", action("readOnly: true\n"))
	e := start(t, f)
	e.open(f.uri("build/kept.yaml"), f.read("build/kept.yaml")).has(camelCase)
	e.open(f.uri("local/a.yaml"), f.read("local/a.yaml")).has()
}

func TestTheIndexAndTheExcludeFileAreWatched(t *testing.T) {
	t.Parallel()
	clone := newBranch(t, ".gitignore", "build/\n")
	worktree := folder{t, filepath.Join(t.TempDir(), "worktree")}
	clone.git("worktree", "add", "-b", "other", worktree.root)
	for _, f := range []folder{clone, worktree} {
		clone.write(".git/info/exclude", "local/\n")
		f.write("build/a.yaml", action("name: ops/a\nreadOnly: true\n"))
		f.write("local/b.yaml", action("name: ops/b\nreadOnly: true\n"))
		e := start(t, f)
		equal(t, "the ignored file", e.rulesOf(f.uri("build/a.yaml")), nil)
		f.git("add", "--force", "build/a.yaml")
		must(t, e.Await(func() bool { return len(e.published[f.uri("build/a.yaml")].Diagnostics) > 0 }))
		equal(t, "the excluded file", e.rulesOf(f.uri("local/b.yaml")), nil)
		clone.write(".git/info/exclude", "")
		must(t, e.Await(func() bool { return len(e.published[f.uri("local/b.yaml")].Diagnostics) > 0 }))
	}
}

func TestARemovalStaysOnTheBufferAtItsPath(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "a.yaml", guarded)
	b := start(t, f).open(f.uri("a.yaml"), "no: action\n")
	b.has(breaking)
	b.replaceAll("nor: this one\n")
	b.has(breaking)
	equal(t, "its range", b.diagnostics()[0].Range, onLine(0, 0, 13))
}

func TestACallerThatMovesOutOfSight(t *testing.T) {
	t.Parallel()
	const call = "agents plan use ops/deploy\n"
	f := newBranch(t, "a.yaml", guarded, ".actionlint.yaml", "callers: [run]\n", "run/x.sh", call, "run/y.sh", call)
	e := start(t, f)
	e.settle()
	f.write("bin/x.sh", call)
	must(t, os.Remove(f.path("run/x.sh")))
	e.report(f.uri("run/x.sh"), 3)
	equal(t, "the moved script", e.rulesOf(f.uri("bin/x.sh")), []string{"weakened-check"})
	b := e.open(f.uri("bin/x.sh"), call)
	b.has("weakened-check")
	b.substitute("ops/deploy", "ops/deploy --automation-profile ci")
	b.has("weakened-check", loosened)
	b.replaceAll("make\n")
	b.has()
	b.replaceAll(call)
	b.has("weakened-check")
}

func TestACallerAboveATeamsFolder(t *testing.T) {
	t.Parallel()
	const script = "agents plan use ops/deploy --arg stage=a\n"
	f := newBranch(t, ".actionlint.yaml", "callers: [run]\n", "run/x.sh", script, "team/.actionlint.yaml", "{}\n", "team/a.yaml", guarded)
	e := start(t, folder{t, f.path("team")})
	b := e.open(f.uri("team/a.yaml"), strings.Replace(guarded, "name: stage", "name: ‸stage", 1))
	call[workspaceEdit](e, "textDocument/rename", b.renameTo("step"))
	contains(t, e.lastMessage(), "did not rename 'stage' at ../run/x.sh:1")

	b.substitute("name: stage", "name: step")
	equal(t, "while it is closed", e.rulesOf(f.uri("run/x.sh")), []string{"invalid-call"})
	e.open(f.uri("run/x.sh"), script).has("invalid-call")
}

func TestAClosedConfigIsReportedInTheFolderAsTheEditorSpellsIt(t *testing.T) {
	t.Parallel()
	f := newBranch(t, "a.yaml", guarded, ".actionlint.yaml", "{}\n")
	linked := folder{t, filepath.Join(t.TempDir(), "link")}
	if err := os.Symlink(f.root, linked.root); err != nil {
		t.Skip(err)
	}
	f.write(".actionlint.yaml", "rules: {invalid-call: off}\n")
	equal(t, "the config", start(t, linked).rulesOf(linked.uri(".actionlint.yaml")), []string{"weakened-check"})
}

func TestAMovedAndCopiedFileIsBaselinedOnce(t *testing.T) {
	t.Parallel()
	text := action("readOnly: true\n")
	f := newFolder(t, "old.yaml", text)
	f.command("--write-baseline", "baseline.json", ".")
	f.write(".actionlint.yaml", "baseline: baseline.json\nrules: {duplicate-name: off}\n")
	must(t, os.Rename(f.path("old.yaml"), f.path("a.yaml")))
	f.write("b.yaml", text)
	e := start(t, f)
	copied := e.open(f.uri("b.yaml"), text)
	equal(t, "the copy", copied.diagnostics()[0].Severity, 2)
	equal(t, "the moved file", e.published[f.uri("a.yaml")].Diagnostics[0].Severity, 4)
	e.open(f.uri("a.yaml"), action(""))
	equal(t, "the copy once the other is fixed", copied.diagnostics()[0].Severity, 4)
}
