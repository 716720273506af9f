package calls

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
)

// This file reads the words after `agents plan use`.

// parseCall reads the words after `agents plan use`. Those of a template, as under xargs, have no known value.
func parseCall(words []word, isTemplate bool) Call {
	p := callParser{rest: words}
	for len(p.rest) > 0 {
		p.next()
	}
	if p.Projects == nil {
		p.Projects = p.doubtful
	}
	if isTemplate {
		p.Open = true
		for i := range p.Args {
			p.Args[i].Value = ""
			p.Args[i].Dynamic = true
		}
		if p.Profile != nil {
			p.Profile = &Name{Span: p.Profile.Span}
		}
	}
	return p.Call
}

// callParser reads the words after `agents plan use`.
type callParser struct {
	Call
	rest          []word
	doubtful      []string // the words that are a project, or an unknown option's value
	afterUnknown  bool     // the last word was an unknown option, which may take a value
	afterVariable bool     // the last word is not known, and may be an option
	pastAction    bool     // the words to come that are not options are projects
	pastOptions   bool     // `--` was seen
}

func (p *callParser) take() word {
	w := p.rest[0]
	p.rest = p.rest[1:]
	p.endsOpen = w.mayBeOptions()
	if !p.pastOptions && w.text != "--" {
		p.end = w.span.End
	}
	return w
}

func (p *callParser) next() {
	w := p.take()
	mayBeValue := p.afterUnknown
	p.afterUnknown = false
	option, _, hasValue := strings.Cut(w.text, "=")
	if meant := retyped(option); meant != option && isOption(meant) && !p.pastOptions {
		p.oddOption(w, meant)
		return
	}
	mayFollowOption := mayBeValue || p.afterVariable
	if hasValue && !mayFollowOption && !p.pastOptions && !strings.HasPrefix(option, "-") {
		p.Bare = append(p.Bare, plan.Arg{Name: strings.Clone(option), NameSpan: w.span})
	}
	p.afterVariable = !isKnown(option)
	if p.pastOptions || !isJudged(option) {
		p.addOther(w)
	}
	switch {
	case p.pastOptions || !strings.HasPrefix(w.text, "-"):
		p.positional(w, mayBeValue)
	case w.text == "--":
		p.pastOptions = true
	case !isOption(option):
		mayBeSeveral := !isKnown(option) || strings.Contains(option, " ") // Node can hand "--arg n=1" to a shell
		p.Open = p.Open || mayBeSeveral || option == "--help" || option == "-h"
		p.afterUnknown = !hasValue
	case hasValue:
		p.value(option, w, len(option)+len("="))
	case len(p.rest) > 0:
		value := p.take()
		p.value(option, value, 0)
		if !isJudged(option) {
			p.addOther(value)
		}
	default:
		p.Open = true // the call is cut short
	}
}

func isJudged(option string) bool { return option == "--arg" || option == profileOptionName }

func (p *callParser) addOther(w word) {
	other := Name{Span: w.span}
	if isKnown(w.text) {
		other.Text = strings.Clone(w.text)
	}
	p.Others = append(p.Others, other)
}

// projectIn returns the word's text from start on. A variable stands as its name.
func (p *callParser) projectIn(w word, start int) string {
	project := w.part(start, len(w.text))
	if isKnown(project.Text) {
		return project.Text
	}
	written := strings.Trim(project.Span.In(w.file), `"${} `)
	p.UnknownProjects = append(p.UnknownProjects, written)
	return written
}

func (p *callParser) positional(w word, mayBeValue bool) {
	isOptions := !p.pastOptions && w.mayBeOptions()
	p.Open = p.Open || isOptions
	if p.pastAction {
		isNumber := strings.IndexAny(w.text, "0123456789") == 0 // such as the 30s of a timeout
		if !mayBeValue {
			p.Projects = append(p.Projects, p.projectIn(w, 0))
		} else if !isNumber {
			p.doubtful = append(p.doubtful, p.projectIn(w, 0))
		}
		return
	}
	if !isKnown(w.text) {
		p.Names = append(p.Names, Name{Span: w.span})
	} else if strings.Count(w.text, "/") == 1 {
		p.Names = append(p.Names, w.part(0, len(w.text)))
	}
	p.pastAction = !mayBeValue && !isOptions
}

// value reads the value of a known option, which is the word's text from start on.
func (p *callParser) value(option string, w word, start int) {
	p.Open = p.Open || strings.Contains(w.text, manyWords)
	if option == profileOptionName {
		p.Profile = &Name{Span: w.span}
		if isKnown(w.text) {
			*p.Profile = w.part(start, len(w.text))
		}
	}
	if option == "--project" || option == "-p" {
		p.Projects = append(p.Projects, p.projectIn(w, start))
	}
	if option != "--arg" {
		return
	}
	if p.CurlyQuoted.Empty() && opensCurlyQuotes(w, p.rest) {
		p.CurlyQuoted = w.span
	}
	name, value, found := strings.Cut(w.text[start:], "=")
	if !isKnown(name) {
		p.Open = true
		return
	}
	if !found {
		p.Args = append(p.Args, plan.Arg{Name: strings.Clone(name), NameSpan: w.span, ValueSpan: w.span, NoValue: true})
		return
	}
	trimmed := strings.TrimSpace(name)
	start += strings.Index(name, trimmed)
	namePart := w.part(start, start+len(trimmed))
	valuePart := w.part(len(w.text)-len(value), len(w.text))
	arg := plan.Arg{
		Name: namePart.Text, NameSpan: namePart.Span, NameVerbatim: namePart.Verbatim,
		ValueSpan: valuePart.Span, Dynamic: !isKnown(value),
	}
	if !arg.Dynamic {
		arg.Value = valuePart.Text
	}
	p.Args = append(p.Args, arg)
}

// Option is an option of `agents plan use` that takes a value, without its dashes.
type Option struct{ Name, Shorthand string }

// Options are the options that we know of. The real command has more.
var Options = []Option{
	{"arg", ""}, {"project", "p"}, {"automation-profile", ""}, {"estimation-actor", ""},
	{"execution-environment", ""}, {"execution-env-priority", ""}, {"format", ""},
}

func isOption(text string) bool {
	return slices.ContainsFunc(Options, func(o Option) bool {
		return text == "--"+o.Name || o.Shorthand != "" && text == "-"+o.Shorthand
	})
}
