package ide

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// findCalls returns the calls in a text. A line that does not parse is blanked, so that it hides no others.
func (d *Document) findCalls(text string) []calls.Call {
	const attempts = 5
	found := calls.Find(d.Path, text)
	for range attempts {
		if len(found.Notes) == 0 {
			break
		}
		start := source.LineStart(text, found.Notes[0].Span.Start)
		end := source.LineEnd(text, start)
		text = text[:start] + spaces(end-start) + text[end:]
		if again := calls.Find(d.Path, text); len(again.Calls) >= len(found.Calls) {
			found = again
		}
	}
	return found.Calls
}

// calledAction returns the word of a call that names its action.
func (d *Document) calledAction(call *calls.Call) (calls.Name, bool) {
	return call.Action(func(name string) bool { return len(call.Names) > 1 && slices.Contains(d.Project.Defined(Action), name) })
}

// Calls returns each action and each argument that a caller names.
func (d *Document) Calls() (names []Name) {
	for _, call := range d.findCalls(d.Text) {
		action, ok := d.calledAction(&call)
		if !ok {
			continue
		}
		names = append(names, Name{Kind: Action, Text: action.Text, Span: action.Span, IsVerbatim: action.Verbatim})
		for _, arg := range call.Args {
			names = append(names, Name{Kind: Action, Text: action.Text, Argument: arg.Name, Span: arg.NameSpan, IsVerbatim: arg.NameSpan.In(d.Text) == arg.Name})
		}
	}
	return names
}

// completeCall offers actions and arguments. An unfinished word is not part of a call,
// so it puts a stand-in there and sees what the word turns out to be.
func (d *Document) completeCall(cursor int) Completions {
	c := &completer{Document: d, cursor: cursor}
	c.Span = wordAround(d.Text, cursor, "/-")
	if strings.HasPrefix(c.Span.In(d.Text), "-") {
		return Completions{}
	}
	before, after := d.Text[:c.Span.Start], d.Text[c.Span.End:]
	closer := ""
	if quote := before[max(len(before)-1, 0):]; (quote == `"` || quote == "'") && !strings.Contains(after[:source.LineEnd(after, 0)], quote) {
		closer = quote
	}
	for _, call := range d.findCalls(before + "x/x" + closer + after) {
		if slices.ContainsFunc(call.Names, func(name calls.Name) bool { return name.Span.Start == c.Span.Start }) {
			c.actionNames()
		}
	}
	equals := "="
	if strings.HasPrefix(after, "=") {
		equals = ""
	}
	for _, call := range d.findCalls(before + "x" + equals + closer + after) {
		if slices.ContainsFunc(call.Args, func(arg plan.Arg) bool { return arg.NameSpan.Start == c.Span.Start }) {
			c.argumentNames(&call, equals)
		}
	}
	return c.finish()
}

func (c *completer) actionNames() {
	for _, name := range c.Project.Defined(Action) {
		c.Items = append(c.Items, Item{Label: name, Kind: ValueItem, Text: name})
	}
	// Each description takes a file to be read, so a long list goes without.
	const few = 30
	c.narrow(few)
	for i, item := range c.Items {
		if len(c.Items) <= few {
			c.Items[i].describe = func() string { return c.aboutAction(item.Label) }
		}
	}
}

// argumentNames offers the arguments that a call lacks, the required ones first.
func (c *completer) argumentNames(call *calls.Call, equals string) {
	name, _ := c.calledAction(call)
	action := c.Project.Action(name.Text)
	if action == nil {
		return
	}
	arguments := action.distinctArguments(action.sketch(sketch.NoCursor).Root)
	for _, required := range []bool{true, false} {
		for _, a := range arguments {
			name := a(format.ArgumentName)
			isGiven := func(arg plan.Arg) bool { return arg.Name == name && arg.NameSpan.Start != c.Span.Start }
			if loader.MeansTrue(a(format.Required)) == required && !slices.ContainsFunc(call.Args, isGiven) {
				c.Items = append(c.Items, Item{
					Label: name, Kind: ArgumentItem, Detail: a.signature(), Text: name + equals,
					describe: func() string { return action.describe(a) },
				})
			}
		}
	}
}

func (d *Document) aboutCall(cursor int) (markdown string, span source.Span) {
	name, ok := d.NameAt(cursor)
	if !ok {
		return "", span
	}
	if name.Argument == "" {
		return d.aboutAction(name.Text), name.Span
	}
	if action := d.Project.Action(name.Text); action != nil {
		if a := action.argumentsByName(action.sketch(sketch.NoCursor).Root)[name.Argument]; a != nil {
			return action.describe(a), name.Span
		}
	}
	return "", span
}

// aboutAction returns an action's description and arguments, or "" if no file defines it.
func (d *Document) aboutAction(name string) string {
	action := d.Project.Action(name)
	if action == nil {
		return ""
	}
	lines := []string{format.Description.Name + ": " + action.shown(valueText(action.File.Top.Field(format.Description)))}
	for _, a := range action.distinctArguments(action.sketch(sketch.NoCursor).Root) {
		lines = append(lines, "--arg "+action.shown(a(format.ArgumentName))+" ("+a.signature()+")")
	}
	return titled(action.shown(name), codeBlock(strings.Join(lines, "\n")))
}
