package project

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Member is one file of a project, after the first stage.
type Member struct {
	// Facts is nil unless the file is an action, a caller, an actor or a profile. So is Result, unless a config
	// or a removed file has findings.
	*lint.Result
	Facts *index.Facts
	Place *discover.Place
	// Skipped says why the file is not linted as an action, or is empty.
	Skipped string
	// HasOldText says that the other side of a comparison has this very text, so it need not be read again.
	HasOldText bool

	reader  *Reader
	kind    index.Kind
	hasText bool
	// isSurvey says that the file rules do not run.
	isSurvey bool
}

// Input returns a text of the file as the linter takes it.
func (m *Member) Input(text string) lint.Input {
	return lint.Input{Path: m.Place.Path, Text: text, Settings: m.Place.Settings()}
}

// lint is the first stage on a text of the file.
func (m *Member) lint(text string) *lint.Result {
	switch {
	case m.kind == index.Caller:
		return &lint.Result{Path: m.Place.Path, Text: text}
	case m.kind != index.Action:
		result := m.reader.Linter.Survey(m.Input(text))
		result.Notes = unparsedNotes(m.kind, result.File)
		return result
	case m.isSurvey:
		return m.reader.Linter.Survey(m.Input(text))
	}
	result := m.reader.Linter.Lint(m.Input(text))
	if isUnselectedFault(m.reader.Linter, result) {
		const cause = "The file cannot be read as an action, so the selected rules did not check it"
		result.Notes = append(result.Notes, source.Problem{Cause: cause, Help: "Run with all rules to see why"})
	}
	return result
}

// isUnselectedFault reports whether a file has no keys to check, and the run leaves out the rule that says why.
func isUnselectedFault(linter *lint.Linter, result *lint.Result) bool {
	hasNoKeys := result.Refused && result.File.Top == nil
	if linter.Selects == nil || !hasNoKeys {
		return false
	}
	return len(result.Diagnostics) == 0 && !lint.MayIgnore(result.Text)
}

// unparsedNotes says that an actor or a profile does not parse, unless it is a template, which is not meant to.
func unparsedNotes(kind index.Kind, file *loader.File) []source.Problem {
	if file == nil || file.Top != nil || len(file.YAML.Problems) == 0 {
		return nil
	}
	if text := file.YAML.Source; strings.Contains(text, "{{") || strings.Contains(text, "{%") {
		return nil
	}
	return []source.Problem{{
		Span:  file.YAML.Problems[0].Span,
		Cause: "The " + kind.String() + " does not parse as YAML, so a typo of its name in an action is not found",
	}}
}

// Update makes a result of the first stage the file's own, as after its fixes were written.
func (m *Member) Update(result *lint.Result) {
	m.Result = result
	m.Facts = m.factsOf(result)
	m.hasText = true
	m.HasOldText = false
}

func (m *Member) factsOf(result *lint.Result) *index.Facts {
	var facts *index.Facts
	if m.kind == index.Caller {
		facts = index.CallerFacts(result.Path, result.Text)
	} else {
		facts = index.FactsOf(m.kind, result.Path, result.File, m)
	}
	facts.ID = m.Place.ID
	facts.Located = m.Place.Located
	facts.Context = m.Place.Context
	return facts
}

// Is reports whether the file plays that part in the project. A nil Member plays none.
func (m *Member) Is(part index.Kind) bool { return m != nil && m.Facts != nil && m.kind == part }

// IsLintedAction reports whether the file is an action that the file rules ran on.
func (m *Member) IsLintedAction() bool { return m.Is(index.Action) && !m.isSurvey }

// IsReported reports whether the file's findings are wanted, and not only its facts.
func (m *Member) IsReported() bool {
	return m.IsLintedAction() || m.Is(index.Caller) && m.Place.Calls == discover.Findings
}

// Check is the second stage. It returns the findings of both stages, and leaves m as it is.
func (m *Member) Check(project *index.Index) *lint.Result {
	return m.reader.Linter.CheckProject(m.Result, m.Place.Settings(), m.Facts, project)
}

// NotesOn returns what could not be judged in the file, given its checked result, or nil if it has none.
func (m *Member) NotesOn(checked *lint.Result) (notes []source.Note) {
	isDefinition := m.Is(index.Actor) || m.Is(index.Profile)
	if isDefinition && !m.Place.Context {
		checked = m.Result
	}
	if checked == nil {
		return nil
	}
	problems := checked.Notes
	text := &source.NamedText{Path: checked.Path, Text: checked.Text}
	if m.Is(index.Caller) {
		problems = slices.Concat(m.Facts.Script.Notes, problems)
		text = m.Facts.Script.Source
	}
	for _, problem := range problems {
		note := text.Note(problem.Span, message.Sentences(problem.Cause, problem.Help))
		if problem.Span == (source.Span{}) {
			note.Position = source.Position{}
		}
		notes = append(notes, note)
	}
	return notes
}

// Recheck runs both stages on the file again, with another linter and other settings.
func (m *Member) Recheck(linter *lint.Linter, settings lint.Settings, project *index.Index) *lint.Result {
	result := &lint.Result{Path: m.Place.Path}
	if m.kind == index.Action {
		text, err := m.ReadText()
		if err != nil {
			return &lint.Result{Err: err}
		}
		result = linter.Lint(lint.Input{Path: m.Place.Path, Text: text, Settings: settings})
	}
	return linter.CheckProject(result, settings, m.Facts, project)
}

// WithCalls returns a caller as if it had only some of its calls.
func (m *Member) WithCalls(isKept func(calls.Call) bool) *Member {
	script := &index.Script{Source: m.Facts.Script.Source}
	script.Comments = m.Facts.Script.Comments
	for _, call := range m.Facts.Script.Calls {
		if isKept(call) {
			script.Calls = append(script.Calls, call)
		}
	}
	part := *m
	part.Result = &lint.Result{Path: m.Path, Text: m.Text}
	part.Facts = &index.Facts{Kind: index.Caller, Path: m.Path, ID: m.Place.ID, Script: script}
	return &part
}

// Fix applies the fixes of the file rules. It returns the new result, and how many findings were fixed.
// The command does this before it fills the index, since a fix may change the facts.
func (m *Member) Fix(allowUnsafe bool) (*lint.Result, int) {
	return m.fix(m.Result, allowUnsafe, m.lint)
}

// FixInProject is the second stage of fixing. It starts from the text that Fix made, and applies
// the fixes of both stages if a project rule has one among the checked findings.
func (m *Member) FixInProject(
	text string, checked *lint.Result, project *index.Index, allowUnsafe bool,
) (*lint.Result, int) {
	hasFix := func(d lint.Diagnostic) bool { return d.Rule.Has(lint.AcrossFiles) && d.BestFix(allowUnsafe) != nil }
	if !slices.ContainsFunc(checked.Diagnostics, hasFix) {
		return nil, 0
	}
	check := func(text string) *lint.Result {
		result := m.lint(text)
		return m.reader.Linter.CheckProject(result, m.Place.Settings(), m.factsOf(result), project)
	}
	return m.fix(check(text), allowUnsafe, check)
}

// Fixed returns the text after the safe fixes of both stages, for an editor, whose index is already full.
// The member must still have its tree.
func (m *Member) Fixed(project *index.Index) string {
	first, _ := m.Fix(false)
	fixed := *m
	fixed.Update(first)
	if second, count := fixed.FixInProject(first.Text, fixed.Check(project), project, false); count > 0 {
		return second.Text
	}
	return first.Text
}

func (m *Member) fix(linted *lint.Result, allowUnsafe bool, relint func(string) *lint.Result) (*lint.Result, int) {
	if m.Place.Config.Broken() { // it may have been meant to exclude the file, or to turn a rule off
		return linted, 0
	}
	return lint.ApplyFixes(linted, allowUnsafe, relint)
}

// Shrink frees the tree, and the text too unless a report will quote it.
// A file that the user named keeps its text, since a pipe can be read only once.
func (m *Member) Shrink() {
	if m.Result == nil {
		return
	}
	m.DropTree()
	if len(m.Diagnostics)+len(m.Notes) == 0 && !m.Place.IsNamed {
		m.Text = ""
		m.hasText = false
	}
}

// ReadText returns the file's text, and reads it again if that was freed.
func (m *Member) ReadText() (string, error) {
	if m.hasText {
		return m.Text, nil
	}
	return view.Read(m.reader.Files, m.Place.Real)
}

// Load implements [index.Origin].
func (m *Member) Load() (*loader.File, error) {
	text, err := m.ReadText()
	if err != nil {
		return nil, err
	}
	return m.reader.Linter.Load(text, m.Place.Settings()), nil
}
