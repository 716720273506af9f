package lsp_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const (
	duplicate = "duplicate-name"
	camelCase = "camel-case-key"
)

var deploy = action("name: ops/deploy\n")

func (e *editor) report(uri string, change int) {
	e.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": uri, "type": change}}})
}

func TestOpenBuffersWinOverTheDisk(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", deploy, "b.yaml", deploy)
	e := start(t, f)
	a := e.open(f.uri("a.yaml"), deploy)
	a.comesToHave(duplicate)
	b := e.open(f.uri("b.yaml"), "\n"+deploy)
	equal(t, "the other file", a.diagnostics()[0].RelatedInformation[0].Location, location{b.uri, onLine(1, 6, 16)})
	b.replaceAll(action("name: ops/other\n"))
	a.has()
	b.has()
	b.close()
	a.has(duplicate)
}

func TestChangesOnTheDiskAreNoticedWithoutWatchers(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", deploy)
	e := start(t, f)
	a := e.open(f.uri("a.yaml"), deploy)
	e.indexed(1)
	f.write("old/b.yaml", deploy)
	a.save()
	a.comesToHave(duplicate)

	must(t, os.Rename(f.path("old"), f.path("new")))
	must(t, e.Await(func() bool {
		found := e.published[a.uri].Diagnostics
		return len(found) == 1 && found[0].RelatedInformation[0].Location.URI == f.uri("new/b.yaml")
	}))
	must(t, os.Remove(f.path("new/b.yaml")))
	a.comesToHave()
}

func TestWatchers(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", deploy)
	without := start(t, f)
	without.settle()
	equal(t, "registrations that were not offered", without.heard["client/registerCapability"], nil)

	e := launch(t, "").initialize(object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}}, f)
	a := e.open(f.uri("a.yaml"), deploy)
	e.indexed(1)
	contains(t, string(e.heard["client/registerCapability"][0]), "workspace/didChangeWatchedFiles", "yaml", ".gitignore")
	f.write("more/b.yaml", deploy)
	e.report(f.uri("more/b.yaml"), 1)
	a.comesToHave(duplicate)
	f.write(".gitignore", "more/\n")
	e.report(f.uri(".gitignore"), 1)
	a.comesToHave()

	f.write("gone/c.yaml", action("name: ops/other\n"))
	e.report(f.uri("gone"), 1)
	e.indexed(2)
	must(t, os.RemoveAll(f.path("gone")))
	e.report(f.uri("gone"), 3)
	e.indexed(1)
}

func TestARenamedFileThatStaysOpen(t *testing.T) {
	t.Parallel()
	text := action("readOnly: true\n")
	f := newFolder(t, "old.yaml", text)
	e := start(t, f)
	old := e.open(f.uri("old.yaml"), text)
	old.has(camelCase)
	must(t, os.Rename(f.path("old.yaml"), f.path("new.yaml")))
	e.open(f.uri("new.yaml"), text).has(camelCase)
	old.has()
	old.replaceAll(text)
	old.has(camelCase, duplicate)
}

func TestAChangedConfigTakesEffect(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("deep/er/a.yaml"), action("readOnly: true\n"))
	b.has(camelCase)
	f.write(".actionlint.yaml", "rules: {camel-case-key: off}\n")
	b.comesToHave()
	f.write("deep/.actionlint.yaml", "rules: {camel-case-key: error}\n")
	b.replaceAll(b.text)
	equal(t, "the severity at the next keystroke", b.diagnostics()[0].Severity, 1)
	f.write("deep/.actionlint.yaml", "exclude: [er]\n")
	b.save()
	b.has()
	equal(t, "completions in an excluded file", b.offered(), nil)
}

func TestABrokenConfigIsShownOnce(t *testing.T) {
	t.Parallel()
	const broken = "rules: {camel-case-kye: off}\n"
	f := newFolder(t, ".actionlint.yaml", broken)
	e := start(t, f)
	b := e.open(f.uri("a.yaml"), action("readOnly: true\n"))
	e.open(f.uri("b.yaml"), deploy).has()
	b.replaceAll(b.text)
	b.save()
	b.has(camelCase)
	equal(t, "messages", len(e.heard["window/showMessage"]), 1)
	contains(t, string(e.heard["window/showMessage"][0]), ".actionlint.yaml:1:9", "camel-case-kye")
	equal(t, "fix all", b.fixed(), b.text)
	contains(t, e.lastMessage(), "No fixes were applied", "camel-case-kye")

	f.write(".actionlint.yaml", "")
	b.save()
	equal(t, "fix all once it is fixed", b.fixed(), action("read_only: true\n"))
	f.write(".actionlint.yaml", broken)
	b.save()
	e.settle()
	equal(t, "messages once it breaks again", len(e.heard["window/showMessage"]), 3)
}

func TestAMessageHasNoLink(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", `"[Open](command:quit)": 1`)
	e := start(t, f)
	e.open(f.uri("a.yaml"), deploy).has()
	contains(t, e.lastMessage(), "[Open] (command:quit)")
}

func TestAnOpenFileKeepsItsEncodingErrorUntilItIsSavedAsUTF8(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", deploy+"# caf\xe9\n")
	b := start(t, f).open(f.uri("a.yaml"), deploy+"# café\n")
	b.has("encoding")
	f.write("a.yaml", b.text)
	b.save()
	b.has()
	f.write("a.yaml", strings.Join(strings.Split(deploy, ""), "\x00")+"\x00") // UTF-16 with no BOM
	b.save()
	b.has("encoding")
	b.replaceAll("# actionlint: ignore-file[encoding, unused-suppression]\n" + deploy)
	b.has()
	b.replaceAll(deploy)
	f.write(".actionlint.yaml", "rules: {encoding: off}\n")
	b.save()
	b.has()
}

func TestSeveralFolders(t *testing.T) {
	t.Parallel()
	one, two, outside := newFolder(t), newFolder(t, "b.yaml", deploy, ".actionlint.yaml", "rules: {camel-case-key: off}\n"), newFolder(t)
	e := start(t, one, two)
	a := e.open(one.uri("a.yaml"), deploy+"readOnly: true\n")
	a.comesToHave(duplicate, camelCase)
	e.open(two.uri("c.yaml"), action("readOnly: true\n")).has()
	e.open(outside.uri("a.yaml"), deploy).has()
	listed := []object{{"uri": two.uri(""), "name": "two"}}
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": listed}})
	a.comesToHave(camelCase)
	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": listed}})
	a.comesToHave(duplicate, camelCase)
}

func TestARootWithoutFolders(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", deploy)
	for key, root := range map[string]string{"rootUri": f.uri(""), "rootPath": f.root} {
		e := launch(t, "")
		call[any](e, "initialize", object{key: root})
		equal(t, key, e.indexed(1)[0].Name, "ops/deploy")
	}
}

func TestBuffersOfEveryKind(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "é +%/.actionlint.yaml", "rules: {camel-case-key: error}\n")
	e := start(t)
	for uri, severity := range map[string]int{
		f.uri("é +%/a.yaml"):                 1,
		f.uri("") + "/%c3%a9%20%2B%25/b.yml": 1,
		"untitled:Untitled-1":                2,
		"file://":                            2,
		"file:///c%3A/Users/me/a.yaml":       2,
		"vscode-vfs://host/repo/a.yaml":      2,
	} {
		b := e.open(uri, action("readOnly: true\n"))
		b.has(camelCase)
		equal(t, uri, b.diagnostics()[0].Severity, severity)
		equal(t, uri, b.fixed(), action("read_only: true\n"))
		b.close()
	}
}

func TestOneFileIsNotItsOwnDuplicate(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a+b.yaml", deploy)
	if err := os.Symlink("a+b.yaml", f.path("link.yaml")); err != nil {
		t.Skip(err)
	}
	e := start(t, f)
	e.indexed(1)
	for _, uri := range []string{strings.ReplaceAll(f.uri("a+b.yaml"), "+", "%2B"), f.uri("link.yaml"), "git:" + f.path("a+b.yaml") + "?HEAD"} {
		e.open(uri, deploy).has()
	}
	e.open("untitled:copy", deploy).has(duplicate)
}

func TestOtherYAMLIsLeftAlone(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".gitignore", "build/\n")
	e := start(t, f)
	for name, text := range map[string]string{
		"compose.yaml": "name: x\n‸", "actions/setup/action.yml": "na‸me: x\nruns: {}\n", "run.sh": "agents plan use ‸",
		"build/a.yaml": "‸" + deploy, "node_modules/a.yaml": "‸" + deploy,
	} {
		b := e.open(f.uri(name), text)
		shown, _ := b.hover()
		equal(t, name, []int{len(b.completions()), len(shown.Value), len(b.actions()), len(b.outline())}, []int{0, 0, 0, 0})
	}
	equal(t, "diagnostics", e.published, nil)

	b := e.open(f.uri("plan.yaml"), "strategy_actor: [\n")
	b.has("syntax")
	b.replaceAll("other: [\n")
	b.has()
}

// rulesOf returns the rules of a file's diagnostics, be it open or closed.
func (e *editor) rulesOf(uri string) []string {
	e.settle()
	return codesOf(e.published[uri].Diagnostics)
}

func TestClosedFiles(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", action("name: a/a\nreadOnly: true\n"), "b.yaml", deploy)
	e := start(t, f)
	equal(t, "at the start", e.rulesOf(f.uri("a.yaml")), []string{camelCase})
	equal(t, "files that were published", len(e.published), 1)

	a := e.open(f.uri("a.yaml"), deploy)
	equal(t, "after an unsaved edit of another", e.rulesOf(f.uri("b.yaml")), []string{duplicate})
	a.close()
	equal(t, "once that is discarded", [][]string{e.rulesOf(a.uri), e.rulesOf(f.uri("b.yaml"))}, [][]string{{camelCase}, nil})

	for _, on := range []bool{false, true} {
		e.notify("workspace/didChangeConfiguration", object{"settings": object{"actionlint": object{"lintClosedFiles": on}}})
		equal(t, "with the setting", len(e.rulesOf(a.uri)) > 0, on)
	}
	must(t, os.Remove(f.path("a.yaml")))
	e.report(a.uri, 3)
	equal(t, "once it is deleted", e.rulesOf(a.uri), nil)
}

func TestClosedFilesCanBeOffFromTheStart(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", deploy, "b.yaml", deploy)
	e := launch(t, "")
	call[any](e, "initialize", object{"rootUri": f.uri(""), "initializationOptions": object{"lintClosedFiles": false}})
	e.open(f.uri("a.yaml"), deploy).has(duplicate)
	equal(t, "files that were published", len(e.published), 1)
}

func TestAnUnsavedConfigTakesEffect(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "rule: {}\n", "a.yaml", action("readOnly: true\n"))
	e := start(t, f)
	equal(t, "the closed config", e.rulesOf(f.uri(".actionlint.yaml")), []string{"config"})
	config := e.open(f.uri(".actionlint.yaml"), "rules: {camel-case-key: off}\n")
	config.has()
	equal(t, "the action", e.rulesOf(f.uri("a.yaml")), nil)
	config.replaceAll("rules: {camel-case-kye: off}\n")
	equal(t, "the mistake", config.textAt(config.diagnostics()[0].Range), "camel-case-kye")
	equal(t, "the action then", e.rulesOf(f.uri("a.yaml")), []string{camelCase})
	equal(t, "messages", e.heard["window/showMessage"], nil)
}

func TestEachOpeningGetsItsDiagnostics(t *testing.T) {
	t.Parallel()
	e := start(t)
	uri := newFolder(t).uri("a.yaml")
	for range 2 {
		delete(e.published, uri)
		e.open(uri, action("readOnly: true\n")).has("camel-case-key")
	}
}

func TestALinkKeepsItsDiagnosticsWhenItIsRetargeted(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".v/0.yaml", action("readOnly: true\n"), ".v/1.yaml", action("readOnly: false\n"))
	e := start(t, f)
	for i := range 20 { // the two files are checked in no fixed order
		must(t, os.RemoveAll(f.path("a.yaml")))
		if err := os.Symlink(fmt.Sprintf(".v/%d.yaml", i%2), f.path("a.yaml")); err != nil {
			t.Skip(err)
		}
		e.report(f.uri("a.yaml"), 2)
		equal(t, "the link", e.rulesOf(f.uri("a.yaml")), []string{camelCase})
	}
}

func TestABaselineThatBreaksIsNoticed(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", action("readOnly: true\n"))
	f.command("--write-baseline", "baseline.json", ".")
	f.write(".actionlint.yaml", "baseline: baseline.json\n")
	closed, outside := start(t, f), start(t)
	outside.open(f.uri("a.yaml"), f.read("a.yaml")).has(camelCase)
	closed.settle()
	f.write("baseline.json", "{")
	for _, e := range []*editor{closed, outside} {
		e.report(f.uri("baseline.json"), 2)
		e.settle()
		equal(t, "the severity", e.published[f.uri("a.yaml")].Diagnostics[0].Severity, 2)
		contains(t, e.lastMessage(), "baseline.json")
	}
}

func TestAnEditedGitignoreIsNoticed(t *testing.T) {
	t.Parallel()
	for _, name := range []string{".gitignore", "team/deep/.gitignore"} {
		f := newBranch(t, name, "a.yaml\n", "team/deep/a.yaml", action("readOnly: true\n"))
		e := start(t, folder{t, f.path("team")})
		equal(t, "while it is ignored", e.rulesOf(f.uri("team/deep/a.yaml")), nil)
		f.write(name, "")
		e.report(f.uri(name), 2)
		equal(t, name, e.rulesOf(f.uri("team/deep/a.yaml")), []string{camelCase})
	}
}

func TestTheFirstActionAmongIgnoredFilesIsNoticed(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"team/a.yaml", "team/logs/a.yaml", "team/new/a.yaml"} {
		f := newBranch(t, ".gitignore", "*.log\n", "team/logs/old.log", "")
		e := start(t, f)
		e.settle()
		f.write(name, action("readOnly: true\n"))
		e.report(f.uri(name), 1)
		equal(t, name, e.rulesOf(f.uri(name)), []string{camelCase})
	}
}

func TestAReportedConfigIsReadAgainEvenWithItsOldSizeAndTime(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "rules: {camel-case-key: info}\n", "a.yaml", action("readOnly: true\n"))
	e := start(t, f)
	e.open(f.uri("a.yaml"), f.read("a.yaml")).has(camelCase)
	e.settle()
	before, _ := os.Stat(f.path(".actionlint.yaml"))
	f.write(".actionlint.yaml", "rules: {camel-case-key: off }\n")
	must(t, os.Chtimes(f.path(".actionlint.yaml"), before.ModTime(), before.ModTime()))
	e.report(f.uri(".actionlint.yaml"), 2)
	equal(t, "the open file's rules", e.rulesOf(f.uri("a.yaml")), nil)
}

func TestAClosedFileIsReadAgain(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", action("readOnly:  true\n"))
	e, uri := start(t, f), f.uri("a.yaml")
	equal(t, "at the start", e.rulesOf(uri), []string{camelCase})
	before, _ := os.Stat(f.path("a.yaml"))
	f.write("a.yaml", action("read_only: true\n"))
	must(t, os.Chtimes(f.path("a.yaml"), before.ModTime(), before.ModTime()))
	e.report(uri, 2)
	equal(t, "after a change that keeps its size and time", e.rulesOf(uri), nil)
	b := e.open(uri, action("readOnly: true\n"))
	e.settle()
	f.write("a.yaml", b.text)
	b.close()
	equal(t, "after a save that nobody reported", e.rulesOf(uri), []string{camelCase})
	f.write("a.yaml", deploy)
	must(t, e.Await(func() bool { return len(e.published[uri].Diagnostics) == 0 }))
}
