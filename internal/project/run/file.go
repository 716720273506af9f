package run

import (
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
	// Result is nil if the file is skipped.
	*lint.Result
	// Skipped says why the file is not linted, or is empty.
	Skipped string
	// Facts is nil if the file has nothing to tell the others.
	Facts *index.Facts
	Found *discover.File

	reader  *Reader
	hasText bool
}

// Lint reads a file, runs the file rules on it, and collects its facts.
func (r *Reader) Lint(found *discover.File) (*File, error) { return r.read(found, r.Linter.Lint) }

// Survey reads a file only to collect its facts.
func (r *Reader) Survey(found *discover.File) (*File, error) { return r.read(found, r.Linter.Survey) }

func (r *Reader) read(found *discover.File, check func(lint.Input) *lint.Result) (*File, error) {
	file := &File{Skipped: found.Skipped, Found: found, reader: r}
	if file.Skipped != "" {
		return file, nil
	}
	text, err := r.Source(found.Path)
	if err != nil {
		return nil, err
	}
	file.Skipped = found.WhySkipped(text)
	if file.Skipped == "" {
		file.setResult(check(file.input(text)))
	}
	return file, nil
}

func (f *File) input(text string) lint.Input {
	return lint.Input{Path: f.Found.Path, Text: text, Settings: f.Found.Settings()}
}

func (f *File) setResult(result *lint.Result) {
	f.Result, f.hasText = result, true
	f.Facts = index.ActionFacts(result.Path, result.File, f)
	f.Facts.ID = f.Found.Real
}

// Check is the second stage. It returns the file's findings with those of the project rules, and leaves f as it is.
func (f *File) Check(project *index.Index) *lint.Result {
	return f.reader.Linter.CheckProject(f.Result, f.Found.Settings(), f.Facts, project)
}

// Fix returns the file as --fix would leave it, and how many findings that fixes.
func (f *File) Fix(allowUnsafe bool) (*lint.Result, int) {
	if f.Found.Config.Broken() { // it may have been meant to exclude the file, or to turn a rule off
		return f.Result, 0
	}
	return f.reader.Linter.Fix(f.input(f.Text), f.Result, allowUnsafe)
}

// Shrink frees the tree, and the text too unless a report will quote it.
// A file that the user named keeps its text, since a pipe can be read only once.
func (f *File) Shrink() {
	if f.Result == nil {
		return
	}
	f.Result.File = nil
	if len(f.Diagnostics) == 0 && !f.Found.IsNamed() {
		f.Text, f.hasText = "", false
	}
}

// Load implements [index.Origin].
func (f *File) Load() (*loader.File, error) {
	if f.hasText {
		return f.reader.Linter.Load(f.Text, f.Found.Settings()), nil
	}
	text, err := f.reader.Source(f.Path)
	if err != nil {
		return nil, err
	}
	return f.reader.Linter.Load(text, f.Found.Settings()), nil
}
