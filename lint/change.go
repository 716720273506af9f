package lint

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
)

// This file has what a comparison needs of the engine, since its findings come from no pass.

// ResultOf returns a result with findings that were made elsewhere. They are sorted and made safe
// to print as a rule's are, and no comment silences them.
func (l *Linter) ResultOf(path string, file *loader.File, found []Diagnostic) *Result {
	pass := &Pass{File: file, linter: l, found: found}
	return &Result{Path: path, Text: file.YAML.Source, Diagnostics: pass.finish()}
}

// With returns a new result that also has the findings and notes of a later one, and its text.
func (r *Result) With(later *Result) *Result {
	both := &Result{Path: r.Path, Text: later.Text, File: r.File, Refused: r.Refused, Err: r.Err}
	both.Notes = slices.Concat(r.Notes, later.Notes)
	both.Diagnostics = slices.Concat(r.Diagnostics, later.Diagnostics)
	slices.SortStableFunc(both.Diagnostics, byPlace)
	return both
}

// MayIgnore reports whether a text may have an ignore comment.
func MayIgnore(text string) bool { return strings.Contains(text, directive) }

// IgnoresInWholeFile reports whether a text has an ignore-file comment for a rule, in any syntax of comments.
func IgnoresInWholeFile(text, id string) bool {
	isRule := func(rule *SuppressedRule) bool { return rule.ID == id }
	for line := range strings.Lines(text) {
		if start := strings.Index(line, directive); start >= 0 {
			for _, s := range parseCommentBody(line[start:]) {
				if s.WholeFile && slices.ContainsFunc(s.Rules, isRule) {
					return true
				}
			}
		}
	}
	return false
}
