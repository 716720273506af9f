package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// explain returns the finding for an inert mention of an argument in a template.
// rest is what follows the argument's name.
func (c *inertCheck) explain(m mention, argument, rest string) lint.Problem {
	placeholder := "${" + argument + "}"
	m.span.Start = len(strings.TrimSuffix(m.before(), "＄")) // an input method's dollar sign is part of the mistake
	shown := message.Brief(placeholder)
	d := lint.Problem{
		Cause: "a placeholder is $name or ${name}", Help: "Write " + shown,
		Fixes: rewrite(c.Pass, m.in, m.span, placeholder),
	}
	withDollar := rewrite(c.Pass, m.in, m.span, "$$"+placeholder)
	argumentType, _ := typeOf(c.Argument(argument))
	fallback, hasDefault := cutDefault(m, rest)
	switch {
	case m.form == statement:
		d.Cause = "a template has no conditions or loops"
		d.Help = "Say in words what depends on " + shown
		d.Fixes = nil
	case m.form == escaped:
		d.Cause = "$$ is a literal dollar sign"
		d.Help = "For a dollar sign before the value, write $$" + shown
		d.Fixes = withDollar
	case hasDefault && startsWith(rest, "-") && !loader.IsCapitals(m.body[:1]): // likelier than a shell's ${x-y}
		d.Cause = "a name cannot have a hyphen"
		d.Help = "Use underscores, and declare the argument. If a default is meant, give the argument a 'default'"
		d.Fixes = nil
	case hasDefault:
		d.Cause = noDefaults
		d.Help += ", and give the argument a 'default'"
		d.Fixes = c.moveDefault(c.Argument(argument), fallback, d.Fixes)
		// ${env:HOME} and ${input:file} are also how other tools name their variables.
		hasBareColon := startsWith(rest, ":") && !startsWith(rest, ":-", ":=")
		mayBeScope := m.inCode() || isOneOf(argument, "env", "input", "config", "command", "file")
		if c.defaults == nil {
			c.defaults = inlineDefaults(c.Pass)
		}
		if hasBareColon && mayBeScope || len(c.defaults[argument]) > 1 {
			d.Fixes = source.Manual(d.Fixes)
		}
	case rest != "":
		d.Cause = "a placeholder has a name and nothing else"
		d.Help += ", and say the rest in words"
		d.Fixes = nil
	case m.form == mustache && startsWith(m.text(), "$") && isNumeric(argumentType): // ${{price}} may be a price
		d.Fixes = source.Manual(d.Fixes, withDollar)
	case m.form == unclosed && startsWith(m.after(), ":"): // a default follows, and nothing says where it ends
		d.Fixes = nil
	case m.form == mustache && endsWith(m.before(), "{"): // in {{{name}}} the outer braces may be text
		d.Fixes = source.Manual(d.Fixes)
	}
	return d
}

// cutDefault returns the y of ${x:-y}, ${x:=y}, ${x-y} or ${x:y}, given what follows x.
func cutDefault(m mention, rest string) (string, bool) {
	if m.form != braced || startsWith(rest, ":?", ":+") {
		return "", false
	}
	for _, operator := range []string{":-", ":=", ":", "-"} {
		if value, found := strings.CutPrefix(rest, operator); found {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

// moveDefault extends plain, the fix that writes a plain placeholder, so that it also gives the argument
// the default. If the argument cannot take it, the default would be lost, so the fix is left to the author.
func (c *inertCheck) moveDefault(o *loader.Object, text string, plain []lint.Fix) []lint.Fix {
	argument := o.Argument()
	value, err := argument.Coerce(text)
	// A shell expands or unquotes these, and reads ${tag:7} and ${tag:0:7} as substrings.
	isSubstring := text != "" && argument.Type == schema.String && strings.Trim(text, "0123456789: -") == ""
	isShell := isSubstring || strings.ContainsAny(text, "$`\"'")
	if err != nil || isShell || plain[0].Edits == nil || !isSettled(o, format.ArgumentType) {
		return source.Manual(plain)
	}
	if argument.Default != nil && python.Str(argument.Default) == python.Str(value) {
		return plain
	}
	lacksDefault := o.Field(format.Default) == nil && isSettled(o, format.Default) && !argument.Required
	isShared := o.Node.Shared || o.Node.Alias != nil
	isSecret := secret.IsDefault(argument.Name, text) // a report would show it in the fix
	if lacksDefault && !isShared && !isSecret && argument.Validate(value) == nil {
		if edits := setKey(c.Pass, o, format.Default, yamledit.Literal(value)); edits != nil {
			return unsafeFix("Move the default to the argument", append(edits, plain[0].Edits...))
		}
	}
	return source.Manual(plain)
}

// inlineDefaults returns the distinct defaults that the templates write for each name, as in ${name:-y}.
func inlineDefaults(p *lint.Pass) map[string]map[string]bool {
	defaults := map[string]map[string]bool{}
	for v := range p.Templates() {
		for m := range mentions(v) {
			name, rest := cutName(m.body)
			if value, found := cutDefault(m, rest); found {
				if defaults[name] == nil {
					defaults[name] = map[string]bool{}
				}
				defaults[name][value] = true
			}
		}
	}
	return defaults
}
