package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var inertPlaceholder = &lint.Rule{
	ID: "inert-placeholder", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Text that looks like a placeholder and is never filled in",
		Why: "Only `$name` and `${name}` are filled in, and only in `description` and `definition_of_done`. " +
			"`{{ name }}`, a shell default such as `${X:-y}`, and a placeholder in an invariant reach the agent as they are written.",
		Bad:  "description: Build {{ target }}\narguments:\n  - name: target\n    required: true",
		Good: "description: Build ${target}\narguments:\n  - name: target\n    required: true",
		Fix:  "Unsafe: rewrites it as `${name}`, where that would be filled in.",
	},
	Check: func(p *lint.Pass) {
		for v := range texts(p) {
			if v.Key == format.ValidationPattern || !strings.Contains(v.Text, "$") && !strings.Contains(v.Text, "{{") {
				continue
			}
			for m := range mentions(v) {
				d, name, inert := judgeMention(p, m)
				if !inert {
					continue
				}
				d.Span = p.Locate(v, m.span.Start, m.span.End)
				if name != "" {
					d.Fixes = unsafeFix("Write ${"+message.Brief(name)+"}", splice(p, v, m.span, "${"+name+"}"))
				}
				p.Report(d)
				if v.Node.Alias != nil {
					break // every finding would be at the alias
				}
			}
		}
	},
}

// judgeMention writes the finding for a mention that is inert. The name is that of a placeholder that would work.
func judgeMention(p *lint.Pass, m mention) (d lint.Problem, name string, inert bool) {
	leading := m.body[:loader.NameLength(m.body)]
	isPlaceholder := m.form == bare || m.form == braced && leading == m.body
	hasDefault := m.form == braced && leading != "" && strings.IndexAny(m.body[len(leading):], ":-") == 0
	argument := meantArgument(p, m, leading)
	if isPlaceholder && m.in.Key.Templated || argument == "" && !hasDefault || hasInvalidName(p, m.body) {
		return d, "", false
	}
	never := message.Brief(m.span.In(m.in.Text)) + " is never filled in: "
	switch {
	case argument != "" && !m.in.Key.Templated:
		if m.form == braced && isPlaceholder && isUsualVariable(argument) {
			return d, "", false
		}
		d.Subject, d.Cause = "description", never+"only 'description' and 'definition_of_done' are templates"
		d.Help = "Move the sentence there, or name the argument in words"
	case argument != "" && !loader.IsVariableName(argument):
		d.Cause, d.Help = never+"a placeholder's name has only ASCII letters, digits and underscores", "Rename the argument"
	case hasDefault && (argument == leading || argument == "" && (m.body[len(leading)] == ':' || isCapitals(leading))):
		d.Cause, d.Help, name = never+"the loader knows no defaults", "Write ${"+message.Brief(leading)+"}", leading
		if argument != "" {
			d.Help += ", and give the argument a 'default'"
		}
	case argument == "":
		d.Cause, d.Help = never+"a name cannot have a hyphen", "Use underscores, and declare the argument"
	default:
		d.Cause, d.Help, name = never+"a placeholder is $name or ${name}", "Write ${"+message.Brief(argument)+"}", argument
	}
	return d, name, true
}

// meantArgument returns the declared argument that a mention stands for, or "".
func meantArgument(p *lint.Pass, m mention, leading string) string {
	body, _, _ := strings.Cut(m.body, "|") // a Jinja filter
	body = strings.TrimSpace(body)
	candidates := []string{leading}
	if m.form != bare {
		candidates = []string{body, strings.ReplaceAll(body, "-", "_")}
		if scope, name, found := strings.Cut(body, "."); found && slices.Contains([]string{"", "args", "arguments", "inputs"}, scope) {
			candidates = append(candidates, name)
		}
		if strings.HasPrefix(m.body[len(leading):], ":") {
			candidates = append(candidates, leading)
		}
	}
	for _, name := range candidates {
		if p.Argument(name).Loaded(format.ArgumentName) != nil {
			return name
		}
	}
	return ""
}

// hasInvalidName reports whether invalid-argument-name already reports the name.
func hasInvalidName(p *lint.Pass, name string) bool {
	argument := p.Argument(name)
	return argument != nil && argument.Loaded(format.ArgumentName) == nil
}
