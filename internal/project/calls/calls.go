// Package calls finds each `agents plan use` in a shell script, a Makefile, a Markdown
// document or a CI file.
//
// A reader for each kind of file cuts out the pieces of shell in it, as excerpts that map back
// to the file, and masks what is filled in before the shell sees it, such as $(VAR) in a
// Makefile. shell.go parses an excerpt, and words.go reads the words of one call. The result
// is plain data with spans of the original file. Package plan judges it.
package calls

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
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
	// Notes say which parts were not checked, and why. One about the whole file has the zero span.
	Notes []source.Problem
}

// Call is one `agents plan use` that names its action.
type Call struct {
	// Span runs from `agents` to the end of the last word.
	Span source.Span
	// Names has the word that names the action. It has several where an unknown option or a
	// variable leaves that in doubt, as in `--yes a/b c/d`; an empty Text stands for the variable.
	Names []Name
	Args  []plan.Arg
	// Profile is the value of --automation-profile, or nil. Its Text is empty if it is not known until run time.
	Profile *Name
	// Open says that the call may get more arguments at run time.
	Open bool
}

// Name is a word that may name an action or a profile.
type Name struct {
	Text string
	Span source.Span
	// Verbatim says that Span holds exactly Text, so that a fix can replace it with another name.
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
	return plan.Call{Span: action.Span, Args: c.Args, Open: c.Open}
}

// finder collects what the readers find in one file.
type finder struct {
	Scan
	text string
	// blocks are what a comment covers as a whole if they start on its line or the next.
	blocks []source.Span
	// inDocument says that the code is an example, which may have placeholders and be incomplete.
	inDocument bool
}

// Find returns the calls in a file, whose kind it tells from the path and the first line.
// Of a file that is over the size limit, text need only be the start.
func Find(path, text string) Scan {
	const sniffed = 8000 // as in git
	f := &finder{text: text}
	switch {
	case strings.Contains(text[:min(len(text), sniffed)], "\x00"):
		f.note(source.Span{}, "It is a binary or UTF-16 file")
	case len(text) > yamltree.MaxBytes:
		f.note(source.Span{}, "It is larger than 4 MiB")
	case mentionsCall(text):
		f.read(filepath.ToSlash(path), wholeFile(text))
		slices.SortStableFunc(f.Calls, func(a, b Call) int { return a.Span.Start - b.Span.Start })
		slices.SortStableFunc(f.Notes, func(a, b source.Problem) int { return a.Span.Start - b.Span.Start })
		f.placeComments()
	}
	return f.Scan
}

func (f *finder) read(name string, file excerpt) {
	name = strings.ToLower(path.Base(name))
	extension := strings.TrimPrefix(path.Ext(name), ".")
	interpreter, hasShebang := interpreterOf(file.text)
	switch {
	case isShell(interpreter):
		f.script(file, interpreter)
	case slices.Contains([]string{"md", "markdown", "mdx"}, extension):
		f.markdown(file)
	case extension == "yml" || extension == "yaml":
		f.workflow(file)
	case interpreter == "make" || extension == "mk" || extension == "make" || name == "gnumakefile" || strings.TrimSuffix(name, path.Ext(name)) == "makefile":
		f.makefile(file)
	case !hasShebang && (isShell(extension) || extension == "" || name == "."+extension):
		f.script(file, extension)
	default:
		f.note(source.Span{}, "It is not a shell script, a Makefile, Markdown or a CI file")
	}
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

// mentionsCall is a cheap test that rules out nearly all text without a call. It does not look
// for "agents", which a Makefile may have in a variable.
func mentionsCall(text string) bool {
	for {
		_, rest, found := strings.Cut(text, "plan")
		if !found {
			return false
		}
		text = strings.TrimLeft(rest, " \t\r\n\\>")
		if len(text) < len(rest) && strings.HasPrefix(text, "use") {
			return true
		}
	}
}

func (f *finder) note(span source.Span, cause string) {
	f.Notes = append(f.Notes, source.Problem{Span: span, Cause: cause + ", so its calls were not checked"})
}
