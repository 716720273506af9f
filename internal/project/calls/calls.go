// Package calls finds each `agents plan use` in a caller: a script, a task runner's file, a
// document, a CI file or a program.
//
// A reader for each kind of file cuts out the pieces of shell in it, as excerpts that map back
// to the file, and masks what is filled in before the shell sees it, such as $(VAR) in a
// Makefile. shell.go parses an excerpt, lists.go finds the lists of strings in any other
// language, words.go recognises a call, and options.go reads its words. unchecked.go reports the calls that
// none of them could read. The result is plain data with spans of the original file. Package plan judges it.
package calls

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Scan is what was found in one caller. Each list is in file order.
type Scan struct {
	Calls []Call
	// Unchecked has each other `agents plan use` that may be run, with the reason why it is not among Calls.
	Unchecked []source.Problem
	// Comments are those that may be ignore comments.
	Comments []Comment
	// Defines run from a Makefile's define to its endef. A comment there changes the variable.
	Defines []source.Span
	// Notes say which parts could not be read, and why. One about the whole file has the zero span.
	Notes []source.Problem
}

// Count returns the number of calls, checked or not.
func (s Scan) Count() int { return len(s.Calls) + len(s.Unchecked) }

// Call is one `agents plan use` that names its action.
type Call struct {
	// Span runs from `agents` to the end of the last word.
	Span source.Span
	// Names has the word that names the action. It has several where an unknown option or a
	// variable leaves that in doubt, as in `--yes a/b c/d`; an empty Text stands for the variable.
	Names []Name
	// Args and Bare are as in [plan.Call].
	Args, Bare []plan.Arg
	// Profile is the value of --automation-profile, or nil. Its Text is empty if it is not known until run time.
	Profile *Name
	// Projects are the values of --project and the other words after the action. Those that an unknown option
	// may take for its value count only if there are no others. They are not redacted.
	Projects []string
	// UnknownProjects has those that are not known until run time, and perhaps an unknown option's value.
	UnknownProjects []string
	// Others are the words that give no argument and no profile: Names, projects, and the other options with
	// their values. The Text of one that is not known until run time is empty.
	Others []Name
	// Open says that the call may get more arguments at run time.
	Open bool
	// OddSpaces are the no-break or escaped spaces between its words, at which a shell does not split.
	OddSpaces []source.Span
	// OddOptions are the known options that are written with a typographic dash or an invisible character.
	// The Text of each is its right spelling.
	OddOptions []Name
	// CurlyQuoted is empty, or the first word of an argument whose curly quotes a shell does not take for quotes.
	CurlyQuoted source.Span
	// CutOff is empty, or the option below the call that a shell takes for the next command.
	CutOff source.Span

	// endsOpen says that the last word may stand for any others, and so for a continuation.
	endsOpen bool
	// Another word would go at offset end, between wordStart and wordEnd: a space, or a comma and quotes.
	end                int
	wordStart, wordEnd string
}

// AddArg returns the edits that give the call one more argument, written as its other words are.
// The name and the value must need no quotes.
func (c *Call) AddArg(name, value string) []source.Edit {
	if c.wordStart == "" || c.end == 0 || c.OddSpaces != nil {
		return nil
	}
	option := c.wordStart + "--arg" + c.wordEnd
	return []source.Edit{source.Insert(c.end, option+c.wordStart+name+"="+value+c.wordEnd)}
}

// Name is a word that may name an action or a profile.
type Name struct {
	Text string
	Span source.Span
	// Verbatim says that Span holds exactly Text, for this call alone, so that a fix can replace it with another name.
	Verbatim bool
}

// Action returns the first of the call's Names that exists. If none does, it returns the only
// one, and false if there are several: the call then cannot be judged.
func (c *Call) Action(exists func(name string) bool) (Name, bool) {
	for _, name := range c.Names {
		if name.Text != "" && exists(name.Text) {
			return name, true
		}
	}
	return c.Names[0], len(c.Names) == 1
}

// Plan returns the call as package plan takes it, given the name that [Call.Action] chose.
func (c *Call) Plan(action Name) plan.Call {
	return plan.Call{Span: action.Span, Args: c.Args, Bare: c.Bare, Open: c.Open}
}

// finder collects what the readers find in one file.
type finder struct {
	Scan
	text       string
	candidates []candidate
	// blocks are what a comment covers as a whole if they start on its line or the next.
	blocks []source.Span
	// inDocument says that the code is an example, which may have placeholders and be incomplete.
	inDocument bool
	// runsBackticks says that the file's language hands a text in backticks to a shell.
	runsBackticks bool
}

// Find returns the calls in a file, whose kind it tells from the path and the first line.
// Of a file that is over the size limit, text need only be the start.
func Find(path, text string) Scan {
	const sniffed = 8000 // as in git
	f := &finder{text: text}
	switch {
	case len(text) > yamltree.MaxBytes:
		f.note(source.Span{}, "It is larger than 4 MiB")
	case strings.Contains(text[:min(len(text), sniffed)], "\x00"):
		if mentionsCall(strings.ReplaceAll(text, "\x00", "")) {
			f.note(source.Span{}, "It is a binary or UTF-16 file")
		}
	default:
		for span := range planUses(text) {
			f.candidates = append(f.candidates, candidate{span, unread})
		}
	}
	if len(f.candidates) > 0 {
		f.read(filepath.ToSlash(path), wholeFile(text))
		order.By(f.Calls, func(c Call) int { return c.Span.Start })
		order.By(f.Notes, func(p source.Problem) int { return p.Span.Start })
		f.reportUnchecked()
		f.placeComments()
	}
	return f.Scan
}

// The languages of documents.
var (
	markdownLanguages = []string{"md", "markdown", "mdx"}
	proseLanguages    = []string{"txt", "rst", "adoc"}
)

var backtickLanguages = strings.Fields("pl pm perl rb rake ruby rakefile vagrantfile php")

// read hands a file to the reader for its kind.
func (f *finder) read(name string, file excerpt) {
	switch language := languageOf(name, file.text); {
	case slices.Contains(markdownLanguages, language):
		f.markdown(file)
	case slices.Contains(proseLanguages, language):
		f.inDocument = true
		f.lists(file, language)
	case language == "sarif": // a report, perhaps our own, which only quotes calls
		f.candidates = nil
	case language == "" || isShell(language):
		f.script(withoutTemplateValues(file), language)
	default:
		f.runsBackticks = slices.Contains(backtickLanguages, language)
		f.code(file, language)
	}
}

// code reads a file, or a part of one, that is in a language.
func (f *finder) code(code excerpt, language string) {
	switch {
	case language == "yml" || language == "yaml":
		f.yaml(code)
	case slices.Contains(makeLanguages, language):
		f.makefile(code)
	case language == "just" || language == "justfile":
		f.justfile(code)
	case language == "package.json":
		f.packageJSON(code)
	case language == "" || isShell(language):
		f.script(code, language)
	default:
		f.lists(code, language)
	}
}

var makeLanguages = []string{"make", "mk", "makefile", "gnumakefile"}

// IsMakefile reports whether a caller is read as a Makefile.
func IsMakefile(path, text string) bool {
	return slices.Contains(makeLanguages, languageOf(filepath.ToSlash(path), text))
}

// wellKnown are the files whose name says what language they are in.
var wellKnown = strings.Fields(`makefile gnumakefile justfile package.json dockerfile containerfile jenkinsfile
	rakefile tiltfile vagrantfile`)

// languageOf returns a file's interpreter, its well-known name or its extension. With none of them it is shell.
func languageOf(file, text string) string {
	switch interpreter, _ := interpreterOf(text); interpreter {
	case "":
	case "node", "deno", "bun", "tsx", "zx":
		return "js"
	case "task":
		return "yaml"
	default:
		return interpreter
	}
	name := strings.TrimPrefix(strings.ToLower(path.Base(file)), ".")
	extension := strings.TrimPrefix(path.Ext(name), ".")
	switch stem := strings.TrimSuffix(name, path.Ext(name)); {
	case slices.Contains(wellKnown, name):
		return name
	case stem == "makefile" && !slices.Contains([]string{"md", "yml", "yaml"}, extension): // as in Makefile.am
		return stem
	}
	return extension
}

// interpreterOf returns the name of the program on a script's #! line.
func interpreterOf(text string) (name string, found bool) {
	line, found := strings.CutPrefix(text[:source.LineEnd(text, 0)], "#!")
	if !found {
		return "", false
	}
	for field := range strings.FieldsSeq(line) {
		if name := path.Base(field); name != "env" && field[0] != '-' && !strings.Contains(field, "=") {
			return name, true
		}
	}
	return "", true
}

func isShell(name string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "ash", "ksh", "mksh", "zsh", "bats", "shell"}, name)
}

func (f *finder) note(span source.Span, cause string) {
	f.Notes = append(f.Notes, source.Problem{Span: span, Cause: cause + ", so its calls were not checked"})
}
