package lsp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// callerKinds has a call of ops/ship in each kind of file. The escapes and the emoji before it test the ranges.
// ⟦⟧ surrounds what gives it the argument region, and comment starts an ignore comment on the call's line.
var callerKinds = []struct{ name, text, comment string }{
	{"Taskfile.yml", "version: '3'\ntasks:\n  a:\n    - \"echo \\\"😀\\u00e9\\\"; agents plan use ops/ship --arg size=1⟦ --arg region=eu⟧\"\n", "#"},
	{"justfile", "a n:\n  @echo 😀{{n}}; agents plan use ops/ship \\\n    --arg size=1⟦ --arg region=eu⟧\n", "#"},
	{"package.json", "{\"scripts\": {\n\"a\": \"echo 😀 \\u0026\\u0026 agents plan use \\\"ops/ship\\\" --arg \\\"size=1\\\"⟦ --arg region=eu⟧\"}}\n", ""},
	{"a.py", "print('😀\\''); run([\n  'agents', 'plan', 'use', 'ops/ship',\n  '--arg', f'size={n}'⟦, '--arg', 'region=eu'⟧])\n", "#"},
	{"a.ts", "/* 😀 */\nexeca(\"agents\", [\"plan\", \"use\", \"ops/ship\", \"--arg\", `size=${n}`⟦, \"--arg\", \"region=eu\"⟧])\n", "//"},
	{"a.go", "package a\nvar c = exec.Command(\"agents\", \"plan\", \"use\", \"ops/ship\", \"--arg\", \"size=\"+n⟦, \"--arg\", \"region=eu\"⟧)\n", "//"},
	{"Dockerfile", "FROM a\nCMD [\"agents\", \"plan\", \"use\", \"ops/ship\", \"--arg\", \"size=1\"⟦, \"--arg\", \"region=eu\"⟧]\n", "#"},
}

// eachCallerKind runs a test on each kind with LF and with CRLF: on the whole call, and on one that lacks its region.
func eachCallerKind(t *testing.T, test func(name, whole, lacking, comment string)) {
	t.Helper()
	for _, kind := range callerKinds {
		for _, newline := range []string{"\n", "\r\n"} {
			before, rest, _ := strings.Cut(strings.ReplaceAll(kind.text, "\n", newline), "⟦")
			region, after, _ := strings.Cut(rest, "⟧")
			test(kind.name, before+region+after, before+after, kind.comment)
		}
	}
}

// afterFix returns a buffer's text after the quick fix with a title, for its only diagnostic.
func (b *buffer) afterFix(title string) string {
	b.t.Helper()
	actions := b.actionsIn(b.diagnostics()[0].Range, "quickfix")
	i := slices.IndexFunc(actions, func(action codeAction) bool { return strings.HasPrefix(action.Title, title) })
	if i < 0 {
		b.t.Fatalf("%q has no fix %q among %q", b.text, title, titlesOf(actions))
	}
	return b.after(actions[i].Edit)
}

func TestFindingsAndFixesInEachKindOfCaller(t *testing.T) {
	t.Parallel()
	f, e := startWithShip(t)
	eachCallerKind(t, func(name, whole, lacking, _ string) {
		b := e.open(f.uri(name), whole)
		b.has()
		for _, c := range []struct{ text, rule, at, fix string }{
			{strings.Replace(whole, "size", "szie", 1), "invalid-call", "szie", "Replace with 'size'"},
			{strings.Replace(whole, "ship", "shpi", 1), "unknown-action", "ops/shpi", "Replace with 'ops/ship'"},
			{lacking, "invalid-call", "ops/ship", "Add --arg region=eu"},
		} {
			b.replaceAll(c.text)
			b.has(c.rule)
			equal(t, "the range in "+name, b.textAt(b.diagnostics()[0].Range), c.at)
			equal(t, "the fix in "+name, b.afterFix(c.fix), whole)
		}
		b.close()
	})
}

func TestIgnoringARuleInEachKindOfCaller(t *testing.T) {
	t.Parallel()
	f, e := startWithShip(t)
	eachCallerKind(t, func(name, _, lacking, comment string) {
		b := e.open(f.uri(name), lacking)
		defer b.close()
		if comment == "" {
			titles := titlesOf(b.actionsIn(b.diagnostics()[0].Range, "quickfix"))
			equal(t, "whether "+name+" gets a comment", slices.Contains(titles, "Ignore this rule here (invalid-call)"), false)
			return
		}
		b.replaceAll(b.afterFix("Ignore this rule here"))
		contains(t, b.text, comment+" actionlint: ignore[invalid-call]")
		b.has()
	})
}

func TestReferencesAndRenameInEachKindOfCaller(t *testing.T) {
	t.Parallel()
	f, e := startWithShip(t)
	eachCallerKind(t, func(name, whole, _, _ string) {
		f.write(name, whole)
		for old, renamed := range map[string]string{"ops/ship": "ops/send", "size": "count"} {
			b := e.openAt(f, name, old, "")
			e.settle()
			line := strings.Count(whole[:strings.Index(whole, old)], "\n") + 1
			equal(t, "whether "+old+" is found in "+name,
				slices.Contains(b.places(f, "references"), fmt.Sprintf("%s:%d:%s", name, line, old)), true)
			changed := f.changedBy(call[workspaceEdit](e, "textDocument/rename", b.renameTo(renamed)), b)
			equal(t, name, changed[name], strings.Replace(whole, old, renamed, 1))
			contains(t, changed["ship.yaml"], "name: "+renamed)
			b.close()
		}
	})
}

func TestACallOfADeprecatedActionIsStruckThrough(t *testing.T) {
	t.Parallel()
	const deprecatedTag = 2
	f, e := startWithShip(t)
	b := e.open(f.uri("a.sh"), "agents plan use ops/old")
	b.has("deprecated-action")
	equal(t, "the tags", b.diagnostics()[0].Tags, []int{deprecatedTag})
	equal(t, "the range", b.textAt(b.diagnostics()[0].Range), "ops/old")
}
