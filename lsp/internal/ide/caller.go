package ide

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
	"github.com/cleveragents/actionlint/schema"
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
	return call.Action(func(name string) bool {
		// Listing the actions is slow in a large project, and a call with one name has no choice to make.
		return len(call.Names) > 1 && slices.Contains(d.Project.Defined(Action), name)
	})
}

// namesInCalls returns each action, argument and profile that a caller names.
func (d *Document) namesInCalls() (names []Name) {
	for _, call := range d.findCalls(d.Text) {
		if call.Profile != nil && call.Profile.Text != "" {
			names = append(names, Name{Kind: Profile, Text: call.Profile.Text, Span: call.Profile.Span})
		}
		action, ok := d.calledAction(&call)
		if !ok {
			continue
		}
		names = append(names, Name{Kind: Action, Text: action.Text, Span: action.Span, IsVerbatim: action.Verbatim})
		for _, arg := range call.Args {
			names = append(names, Name{
				Kind: Action, Text: action.Text, Argument: arg.Name,
				Span: arg.NameSpan, IsVerbatim: arg.NameVerbatim,
			})
		}
	}
	return names
}

// completeInCaller offers the rules in an ignore comment, whatever the file's own syntax for one is, or else
// the words of a call.
func (d *Document) completeInCaller(cursor int) Completions {
	line := d.lineAt(cursor)
	if _, _, isRule := d.ruleAt(line, cursor); !isRule {
		return d.completeCall(cursor)
	}
	c := &completer{Document: d, cursor: cursor}
	c.ignoredRules(line)
	return c.finish()
}

func (d *Document) lineAt(offset int) source.Span {
	return source.Span{Start: source.LineStart(d.Text, offset), End: source.LineEnd(d.Text, offset)}
}

// completeCall offers actions, arguments, their values and profiles. An unfinished word is
// not part of a call, so it puts a stand-in there and sees what the word turns out to be.
func (d *Document) completeCall(cursor int) Completions {
	const standIn = "x/x"
	c := &completer{Document: d, cursor: cursor}
	c.Span = wordAround(d.Text, cursor, "/-.")
	if strings.HasPrefix(c.Span.In(d.Text), "-") {
		return Completions{}
	}
	word := source.Span{Start: c.Span.Start, End: c.Span.Start + len(standIn)}
	text := d.Text[:c.Span.Start] + standIn + c.missingQuote() + d.Text[c.Span.End:]
	for _, call := range d.findCalls(text) {
		if slices.ContainsFunc(call.Names, func(name calls.Name) bool { return name.Span == word }) {
			c.actionNames()
		} else if call.Profile != nil && call.Profile.Span == word {
			c.addWords(c.profiles())
		} else if i := slices.IndexFunc(call.Args, func(arg plan.Arg) bool { return isAt(arg, word) }); i >= 0 {
			c.completeArg(&call, call.Args[i], word)
		}
	}
	return c.finish()
}

// isAt reports whether the word is the name or the value of an --arg.
func isAt(arg plan.Arg, word source.Span) bool {
	return arg.NameSpan.Contains(word) || arg.ValueSpan == word
}

// missingQuote returns the quote that the shell word at the cursor opens, if the line does not close it.
func (c *completer) missingQuote() string {
	before := c.Text[:c.Span.Start]
	before = before[strings.LastIndexAny(before, " \t\n")+1:]
	after := c.Text[c.Span.End:source.LineEnd(c.Text, c.Span.End)]
	for _, quote := range []string{`"`, "'"} {
		if strings.Count(before, quote)%2 == 1 && !strings.Contains(after, quote) {
			return quote
		}
	}
	return ""
}

func (c *completer) actionNames() {
	for _, name := range c.Project.Defined(Action) {
		_, isDeprecated := c.Settings.Deprecated[name]
		c.add(Item{Label: name, Kind: ValueItem, Text: name, IsDeprecated: isDeprecated})
	}
	// Each description takes a file to be read, so a long list goes without.
	const few = 30
	c.narrow(few)
	if len(c.Items) > few {
		return
	}
	for i, item := range c.Items {
		c.Items[i].describe = func() string { return c.aboutAction(item.Label) }
	}
}

// completeArg completes the name or the value of one --arg of a call.
func (c *completer) completeArg(call *calls.Call, arg plan.Arg, word source.Span) {
	name, _ := c.calledAction(call)
	action := c.Project.Action(name.Text)
	if action == nil {
		return
	}
	if !arg.NameSpan.Contains(word) {
		c.addWords(action.valuesOf(action.argumentsByName()[arg.Name]))
		return
	}
	if strings.Contains(c.Text[c.cursor:c.Span.End], "/") { // that is a project, and no part of the name
		c.Span.End = c.cursor
	}
	equals := ""
	if arg.NoValue {
		equals = "="
	}
	for _, a := range requiredFirst(action.usableArguments(), argument.isRequired) {
		if !slices.ContainsFunc(call.Args, func(given plan.Arg) bool { return given.Name == a.name() }) {
			item := action.argumentItem(a, a.name()+equals)
			item.OpensValues = arg.NoValue && len(action.valuesOf(a)) > 0
			c.add(item)
		}
	}
}

// valuesOf returns the values that an action is known to take for one of its arguments.
func (d *Document) valuesOf(a argument) (values []Item) {
	var choices []string
	enum := keyOf(d.root(), format.InputsSchema).Child("properties").Child(a.name()).Child("enum")
	for _, item := range enum.Each(sketch.Item) {
		choices = append(choices, item.Value().Content())
	}
	fallback := a.visible(format.Default)
	if len(choices) == 0 {
		choices = plan.ChoicesOf(schema.Argument{
			Name: a.name(), Type: schema.Type(a.valueType()), ValidationPattern: a[format.ValidationPattern],
		})
	}
	if len(choices) == 0 {
		choices = []string{fallback}
	}
	for _, choice := range choices {
		if choice == "" || d.shown(choice) != choice {
			continue
		}
		item := Item{Label: choice, Docs: d.aboutArgument(a)}
		if choice == fallback && !a.isRequired() { // a required argument never takes its default
			item.Detail = "default"
		}
		values = append(values, item)
	}
	return values
}

// addWords offers those of the values that need no quotes or escapes, in any kind of caller.
func (c *completer) addWords(values []Item) {
	for _, item := range values {
		if wordAround(item.Label, 0, "/-.:+@").End == len(item.Label) {
			item.Kind = ValueItem
			item.Text = item.Label
			c.add(item)
		}
	}
}
