package lsp_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/source"
)

type finding struct {
	File, Rule, Severity, Message string
	Range                         source.Range
	Related                       []struct {
		File, Message string
		Range         source.Range
	}
	Fixes []struct {
		Title        string
		Safe, Manual bool
		Edits        []struct {
			Range source.Range
			Text  string
		}
	}
}

func (f folder) command(arguments ...string) (findings []finding) {
	command := program("actionlint", append(arguments, "--format", "json", "--fail-on", "never")...)
	command.Dir = f.root
	output, err := command.Output()
	must(f.t, err)
	var report struct{ Diagnostics []finding }
	must(f.t, json.Unmarshal(output, &report))
	return report.Diagnostics
}

// shown is a file's text as an editor has it.
func (f folder) shown(name string) string { return strings.TrimPrefix(f.read(name), source.BOM) }

// spanOf turns the command's range into the protocol's.
func (f folder) spanOf(name string, r source.Range) span {
	lines := lineBreak.Split(f.shown(name), -1)
	convert := func(p source.Position) position {
		line := []rune(lines[p.Line-1]) // a removed action's range is in its old text, which may be longer
		return position{p.Line - 1, len(units(string(line[:min(p.Column-1, len(line))])))}
	}
	return span{convert(r.Start), convert(r.End)}
}

func (f folder) diagnosticOf(found finding) diagnostic {
	d := diagnostic{
		Range: f.spanOf(found.File, found.Range), Code: found.Rule, Source: "actionlint", Message: found.Message,
		Severity: slices.Index([]string{"error", "warning", "info"}, found.Severity) + 1,
	}
	if found.Rule == "camel-case-key" {
		d.Tags = []int{2}
	}
	for _, r := range found.Related {
		d.RelatedInformation = append(d.RelatedInformation, related{location{f.uri(r.File), f.spanOf(r.File, r.Range)}, r.Message})
	}
	return d
}

// All cases share one workspace, and most of them one name, so the choice of the other file in duplicate-name is compared too.
func TestMarkedCasesAgreeWithTheCommand(t *testing.T) {
	t.Parallel()
	cases := slices.DeleteFunc(marked.All(t), func(c marked.Case) bool { return !utf8.ValidString(c.Text) })
	nameOf := func(i int) string { return fmt.Sprintf("cases/%03d.yaml", i) }
	files := []string{".actionlint.yaml", "include: [cases]\n"}
	for i, c := range cases {
		files = append(files, nameOf(i), c.Text)
	}
	f, fixed := newFolder(t, files...), newFolder(t, files...)
	fixed.command("--fix")
	findings := map[string][]finding{}
	for _, found := range f.command() {
		findings[found.File] = append(findings[found.File], found)
	}
	e := start(t, f)
	e.settle()
	closed, buffers := maps.Clone(e.published), []*buffer{}
	for i := range cases {
		buffers = append(buffers, e.open(f.uri(nameOf(i)), f.shown(nameOf(i))))
	}
	for i, c := range cases {
		b := buffers[i]
		var want []diagnostic
		for _, found := range findings[nameOf(i)] {
			want = append(want, f.diagnosticOf(found))
			checkFixesAreOffered(b, f, found)
		}
		equal(t, c.Title+": while closed", closed[b.uri].Diagnostics, want)
		equal(t, c.Title+": diagnostics", b.diagnostics(), want)
		equal(t, c.Title+": fix all", b.fixed(), fixed.shown(nameOf(i)))
	}
	t.Logf("%d cases, of which %d have findings", len(cases), len(findings))
}

func checkFixesAreOffered(b *buffer, f folder, found finding) {
	if len(found.Fixes) == 0 {
		return
	}
	actions := b.actionsIn(f.spanOf(found.File, found.Range), "quickfix")
	for i, fix := range found.Fixes {
		var edits []textEdit
		for _, edit := range fix.Edits {
			edits = append(edits, textEdit{f.spanOf(found.File, edit.Range), edit.Text})
		}
		if !slices.ContainsFunc(actions, func(a codeAction) bool {
			return a.Title == fix.Title && a.IsPreferred == (fix.Safe && i == 0) && slices.Equal(b.editsOf(a.Edit), edits)
		}) {
			b.t.Errorf("%s: %+v is not among %+v", found.File, fix, actions)
		}
	}
}
