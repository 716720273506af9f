package workspace

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// An editor decodes a file before it sends the text, and saves it in the same encoding again.
// So only the saved file can show that the loader will refuse its bytes.

// savedFile is what a buffer's file was like at the last look.
type savedFile struct {
	stamp     stamp
	isNotUTF8 bool
}

// lookAt reads the file at path, unless it is as it was at the last look.
func (w *Workspace) lookAt(path string, last savedFile) savedFile {
	now := savedFile{stamp: stampOf(w.saved, path)}
	if now.stamp == last.stamp {
		return last
	}
	if now.stamp.size <= yamltree.MaxBytes {
		text, _ := view.ReadRegular(w.saved, path) // the editor reports a file that cannot be read
		mayBeUTF16 := strings.Contains(text, "\x00")
		now.isNotUTF8 = mayBeUTF16 || !utf8.ValidString(text)
	}
	return now
}

// withEncodingError adds to the result of an open action or config that its file is not saved as UTF-8.
func (w *Workspace) withEncodingError(v *version, result *lint.Result) *lint.Result {
	if result == nil || v.kind != ide.Action && v.kind != ide.Config {
		return result
	}
	rule := w.linter.Rule("encoding")
	settings := v.Place.Settings()
	level := settings.Level(rule)
	if v.kind == ide.Config {
		rule = configRule
		level = lint.Error
	}
	isReported := slices.ContainsFunc(result.Diagnostics, func(d lint.Diagnostic) bool { return d.Rule == rule })
	if level == 0 || isReported || lint.IgnoresInWholeFile(v.text.Text, rule.ID) {
		return result
	}
	problem := source.Problem{
		Span:  source.Span{End: source.LineEnd(v.text.Text, 0)},
		Cause: "The saved file is not UTF-8", Help: "Change its encoding to UTF-8 in the editor, and save it",
	}
	found := lint.Diagnostic{Problem: problem, Rule: rule, Severity: level}
	return result.With(&lint.Result{Text: v.text.Text, Diagnostics: []lint.Diagnostic{found}})
}
