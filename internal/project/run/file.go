package run

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

// Source returns the text of the file at path: from the disk, an editor's buffer or a commit.
type Source func(path string) (string, error)

// Reader does the work on single files that the command and the language server share.
type Reader struct {
	Linter *lint.Linter
	Source Source
}

// File is one file of a project, after the first stage.
type File struct {
	// Result and Facts are nil unless the file is an action, a caller, an actor or a profile.
	*lint.Result
	Facts *index.Facts
	Found *discover.File
	// Skipped says why the file is not linted as an action, or is empty.
	Skipped string

	reader  *Reader
	kind    index.Kind
	hasText bool
	// isSurvey says that the file rules do not run.
	isSurvey bool
}

// Lint reads a file, runs the file rules on it, and collects its facts.
func (r *Reader) Lint(found *discover.File) (*File, error) { return r.read(found, found.Context) }

// Survey reads a file only to collect its facts.
func (r *Reader) Survey(found *discover.File) (*File, error) { return r.read(found, true) }

func (r *Reader) read(found *discover.File, isSurvey bool) (*File, error) {
	file := &File{Skipped: found.Skipped, Found: found, reader: r, isSurvey: isSurvey}
	if file.Skipped != "" {
		return file, nil
	}
	text, err := r.Source(found.Path)
	if err != nil {
		return nil, err
	}
	file.Skipped = found.WhyNoAction(text)
	if file.Skipped != "" {
		var playsPart bool
		file.kind, playsPart = partOf(found, text)
		if !playsPart {
			return file, nil
		}
	}
	file.setResult(file.lint(text))
	return file, nil
}

// partOf says what a file that is not an action is to the project.
func partOf(found *discover.File, text string) (part index.Kind, playsPart bool) {
	if discover.IsYAML(found.Path) && strings.Contains(index.NamePattern(text), "/") { // spares parsing most YAML
		switch other, _ := kind.OtherOf(text); other {
		case kind.Actor:
			return index.Actor, true
		case kind.Profile:
			return index.Profile, true
		}
	}
	return index.Caller, found.Calls != discover.Nothing
}

// lint is the first stage on a text of the file.
func (f *File) lint(text string) *lint.Result {
	in := lint.Input{Path: f.Found.Path, Text: text, Settings: f.Found.Settings()}
	switch {
	case f.kind == index.Caller:
		return &lint.Result{Path: in.Path, Text: text}
	case f.kind != index.Action || f.isSurvey:
		return f.reader.Linter.Survey(in)
	}
	return f.reader.Linter.Lint(in)
}

func (f *File) setResult(result *lint.Result) {
	f.Result, f.Facts, f.hasText = result, f.factsOf(result), true
}

func (f *File) factsOf(result *lint.Result) *index.Facts {
	var facts *index.Facts
	if f.kind == index.Caller {
		facts = index.CallerFacts(result.Path, result.Text)
	} else {
		facts = index.FactsOf(f.kind, result.Path, result.File, f)
	}
	facts.ID, facts.Context = f.Found.Real, f.Found.Context
	return facts
}

// IsLintedAction reports whether the file is an action that the file rules ran on.
func (f *File) IsLintedAction() bool { return f.Result != nil && f.kind == index.Action && !f.isSurvey }

// IsReported reports whether the file's findings are wanted, and not only its facts.
func (f *File) IsReported() bool {
	return f.IsLintedAction() || f.Result != nil && f.kind == index.Caller && f.Found.Calls == discover.Findings
}

// Check is the second stage. It returns the file's findings with those of the project rules, and leaves f as it is.
func (f *File) Check(project *index.Index) *lint.Result {
	return f.reader.Linter.CheckProject(f.Result, f.Found.Settings(), f.Facts, project)
}

// Fix applies the fixes of the file rules. It returns the new result, and how many findings were fixed.
func (f *File) Fix(allowUnsafe bool) (*lint.Result, int) { return f.fix(f.Result, allowUnsafe, f.lint) }

// FixInProject applies the fixes of both stages to a text of the file.
func (f *File) FixInProject(text string, project *index.Index, allowUnsafe bool) (*lint.Result, int) {
	check := func(text string) *lint.Result {
		result := f.lint(text)
		facts := f.factsOf(result)
		facts.ID, facts.Change = f.Facts.ID, f.Facts.Change
		return f.reader.Linter.CheckProject(result, f.Found.Settings(), facts, project)
	}
	return f.fix(check(text), allowUnsafe, check)
}

func (f *File) fix(linted *lint.Result, allowUnsafe bool, relint func(string) *lint.Result) (*lint.Result, int) {
	if f.Found.Config.Broken() { // it may have been meant to exclude the file, or to turn a rule off
		return linted, 0
	}
	return lint.ApplyFixes(linted, allowUnsafe, relint)
}

// Shrink frees the tree, and the text too unless a report will quote it.
// A file that the user named keeps its text, since a pipe can be read only once.
func (f *File) Shrink() {
	if f.Result == nil {
		return
	}
	f.DropTree()
	if len(f.Diagnostics) == 0 && !f.Found.IsNamed() {
		f.Text, f.hasText = "", false
	}
}

// Load implements [index.Origin].
func (f *File) Load() (*loader.File, error) {
	text, err := f.text()
	if err != nil {
		return nil, err
	}
	return f.reader.Linter.Load(text, f.Found.Settings()), nil
}

func (f *File) text() (string, error) {
	if f.hasText {
		return f.Text, nil
	}
	return f.reader.Source(f.Path)
}

// says reports whether the file has this text.
func (f *File) says(text string) bool {
	own, err := f.text()
	return err == nil && own == text
}
