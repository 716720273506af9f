package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// explain writes the finding for an inert mention of an argument in a template. Rest is what follows the argument's name.
func (c *inertCheck) explain(m mention, argument, rest string) lint.Problem {
	placeholder := "${" + argument + "}"
	d := lint.Problem{
		Cause: "a placeholder is $name or ${name}", Help: "Write " + message.Brief(placeholder),
		Fixes: rewrite(c.Pass, m.in, m.span, placeholder),
	}
	withDollar := rewrite(c.Pass, m.in, m.span, "$$"+placeholder)
	argumentType, _ := typeOf(c.Argument(argument))
	switch fallback, hasDefault := cutDefault(m, rest); {
	case m.form == statement:
		d.Cause, d.Help, d.Fixes = "a template has no conditions or loops", "Say in words what depends on "+message.Brief(placeholder), nil
	case m.form == escaped:
		d.Cause, d.Help, d.Fixes = "$$ is a literal dollar sign", "For a dollar sign before the value, write $$"+message.Brief(placeholder), withDollar
	case hasDefault:
		d.Cause, d.Help = "the loader knows no defaults", d.Help+", and give the argument a 'default'"
		d.Fixes = c.moveDefault(c.Argument(argument), fallback, d.Fixes)
		// ${env:HOME} and ${input:file} are also how other tools name their variables.
		mayBeScope := rest[0] == ':' && strings.IndexAny(rest[1:], "-=") != 0 &&
			(m.in.InCode(m.span.Start) || slices.Contains([]string{"env", "input", "config", "command", "file"}, argument))
		if c.defaults == nil {
			c.defaults = inlineDefaults(c.Pass)
		}
		if mayBeScope || len(c.defaults[argument]) > 1 {
			d.Fixes = manual(d.Fixes)
		}
	case rest != "":
		d.Cause, d.Help, d.Fixes = "a placeholder has a name and nothing else", d.Help+", and say the rest in words", nil
	case m.form == mustache && m.in.Text[m.span.Start] == '$' && isNumeric(argumentType): // ${{price}} may be a price
		d.Fixes = manual(d.Fixes, withDollar)
	case m.form == unclosed && strings.HasPrefix(m.in.Text[m.span.End:], ":"): // a default with no end in sight
		d.Fixes = nil
	case m.form == mustache && strings.HasSuffix(m.in.Text[:m.span.Start], "{"): // in {{{name}}} the outer braces may be text
		d.Fixes = manual(d.Fixes)
	}
	return d
}

// cutDefault returns the y of ${x:-y}, ${x:=y}, ${x-y} or ${x:y}, given what follows x.
func cutDefault(m mention, rest string) (string, bool) {
	if m.form != braced || strings.HasPrefix(rest, ":?") || strings.HasPrefix(rest, ":+") {
		return "", false
	}
	for _, operator := range []string{":-", ":=", ":", "-"} {
		if value, found := strings.CutPrefix(rest, operator); found {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

// moveDefault adds to the fix that writes a plain placeholder the edit that gives its argument the default.
// If the argument cannot take it, the default would be lost, so the fix is left to the author.
func (c *inertCheck) moveDefault(o *loader.Object, text string, plain []lint.Fix) []lint.Fix {
	argument := o.Argument()
	value, err := argument.Coerce(text)
	// A shell expands or unquotes these, and reads ${tag:7} and ${tag:0:7} as substrings.
	isShell := strings.ContainsAny(text, "$`\"'") || text != "" && argument.Type == schema.String && strings.Trim(text, "0123456789: -") == ""
	switch {
	case err != nil || isShell || plain[0].Edits == nil || !isSettled(o, format.ArgumentType):
	case argument.Default != nil && python.Str(argument.Default) == python.Str(value):
		return plain
	case o.Field(format.Default) == nil && isSettled(o, format.Default) && !argument.Required && !o.Node.Shared && o.Node.Alias == nil && argument.Validate(value) == nil:
		if edits := setKey(c.Pass, o, format.Default, yamledit.Literal(value)); edits != nil {
			return unsafeFix("Move the default to the argument", append(edits, plain[0].Edits...))
		}
	}
	return manual(plain)
}

// inlineDefaults returns the distinct defaults that the templates write for each name, as in ${name:-y}.
func inlineDefaults(p *lint.Pass) map[string]map[string]bool {
	defaults := map[string]map[string]bool{}
	for v := range p.Templates() {
		for m := range mentions(v) {
			name := m.body[:loader.NameLength(m.body)]
			if value, found := cutDefault(m, m.body[len(name):]); found {
				if defaults[name] == nil {
					defaults[name] = map[string]bool{}
				}
				defaults[name][value] = true
			}
		}
	}
	return defaults
}
