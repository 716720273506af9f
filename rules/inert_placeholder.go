package rules

import (
	"strings"
	"sync"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var inertPlaceholder = &lint.Rule{
	ID: "inert-placeholder", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Text that looks like a placeholder and is never filled in",
		Why: "Only `$name` and `${name}` are filled in, and only in `description` and `definition_of_done`. " +
			"`{{ name }}`, `{name}`, `{ name }`, `{% if name %}`, `$${name}`, `${X:-y}`, `${a.b}`, " +
			"`${Two Words}` and a placeholder in an invariant reach the agent as they are written. In a Markdown " +
			"code span or fenced block only a declared argument's `{{ name }}` and `${name…}` are reported, " +
			"and its placeholder in a text that is no template. " +
			"An argument's description, and code in `long_description`, may name a placeholder.",
		Bad:  "description: Build {{ target }}\narguments:\n  - name: target\n    required: true",
		Good: "description: Build ${target}\narguments:\n  - name: target\n    required: true",
		Fix: "Unsafe: rewrites it as `${name}`, and moves a default to its argument. " +
			"A filter, a condition and another tool's variable are left to you.",
	},
	Check: func(p *lint.Pass) {
		c := inertCheck{Pass: p}
		for _, v := range p.Texts() {
			isPassword := v.Key == format.Default && v.Secret
			if v.Key == format.ValidationPattern || isPassword || !mayMention(v.Text) {
				continue
			}
			masked := sync.OnceValue(func() string { return secret.Mask(v.Text) })
			for m := range mentions(v) {
				d, isInert := c.judge(m)
				if !isInert {
					continue
				}
				d.Span = p.Locate(v, m.span.Start, m.span.End)
				d.Cause = message.Brief(withoutSecretDefault(m, masked)) + " is never filled in: " + d.Cause
				p.Report(d)
				if v.Node.Alias != nil {
					break // every finding would be at the alias
				}
			}
		}
	},
}

// withoutSecretDefault returns a mention's text, with what follows its colon taken from the masked value.
// Only the text around it may show that to be a secret, as in ${PASSWORD:-${OLD:-value}}.
func withoutSecretDefault(m mention, masked func() string) string {
	name, _, hasDefault := strings.Cut(m.text(), ":")
	if !hasDefault {
		return name
	}
	return name + ":" + m.span.In(masked())[len(name)+len(":"):]
}

// The reasons that both declared and undeclared names can have.
const (
	noDefaults = "the loader knows no defaults"
	onlyASCII  = "a placeholder's name has only ASCII letters, digits and underscores"
)

// inertCheck holds what the findings of one file share.
type inertCheck struct {
	*lint.Pass
	// These are nil until a mention needs them.
	arguments *declared
	defaults  map[string]map[string]bool
}

// judge returns the finding for a mention that is inert. Its Cause is only the reason.
func (c *inertCheck) judge(m mention) (d lint.Problem, isInert bool) {
	if m.isPlaceholder() && m.in.Key.Templated || hasInvalidName(c.Pass, m.body) {
		return d, false
	}
	if c.arguments == nil {
		c.arguments = declaredIn(c.Pass)
	}
	argument, rest := c.arguments.meantArgument(m)
	switch {
	case argument == "":
		return c.judgeUndeclared(m)
	case isIntended(m), isOtherTools(m, argument, rest):
		return d, false
	case m.isPlaceholder() && m.form == braced && isShadowed(c.Pass, argument): // the environment fills it in
		return d, false
	case !m.in.Key.Templated:
		d.Subject = "description"
		d.Cause = "only 'description' and 'definition_of_done' are templates"
		d.Help = "Move the sentence there, or name the argument in words"
	case !loader.IsVariableName(argument):
		d.Cause = onlyASCII
		d.Help = "Rename the argument"
	default:
		d = c.explain(m, argument, rest)
	}
	if !isInFirstRelease(m, argument, rest) {
		d.Subject = argument
	}
	return d, true
}

// isInFirstRelease reports whether the first release found a mention. Fingerprints number the findings
// of a line that share a subject, so any other needs a subject of its own, or it would renumber those.
func isInFirstRelease(m mention, argument, rest string) bool {
	isNewForm := m.is(single, statement, escaped)
	isRespelt := !strings.Contains(strings.ReplaceAll(m.body, "-", "_"), argument)
	hasSuffix := m.form != bare && rest != "" && strings.IndexAny(strings.TrimSpace(rest), ":-|") != 0
	return !isNewForm && !isRespelt && !hasSuffix
}

// judgeUndeclared looks at the mentions that are inert whatever the arguments are: ${…} with more than a name in it.
func (c *inertCheck) judgeUndeclared(m mention) (d lint.Problem, isInert bool) {
	name, rest := cutName(m.body)
	label, _, _ := strings.Cut(m.body, ":") // as in ${Customer Name:Ada}
	isForAgent := m.in.Key.Templated || m.in.Key == format.Invariants
	switch {
	case m.form != braced || rest == "" || m.in.Key == format.ArgumentDescription:
		return d, false
	case name != "" && (rest[0] == ':' || rest[0] == '-' && loader.IsCapitals(name)):
		d.Cause = noDefaults
		d.Help = "Write ${" + message.Brief(name) + "}"
		d.Fixes = rewrite(c.Pass, m.in, m.span, "${"+name+"}")
		if !loader.IsCapitals(name) {
			d.Help += ", and declare the argument with a 'default'"
		}
	case !isForAgent && rest[0] == '-' && strings.Contains(rest, "."): // Maven's ${spring-boot.version}
		return d, false
	case name != "" && rest[0] == '-':
		d.Cause = "a name cannot have a hyphen"
		d.Help = "Use underscores, and declare the argument"
	case isForAgent && readsAsName(label):
		d.Subject = label
		d.Cause = onlyASCII
		d.Help = "Use such a name, and declare the argument"
	default:
		return d, false
	}
	if m.in.Key.Templated {
		d.Help += ". If it is another tool's variable, put it in backticks or write $$"
		d.Fixes = append(d.Fixes, rewrite(c.Pass, m.in, m.span, "$"+m.text())...)
	}
	d.Fixes = source.Manual(d.Fixes)
	return d, !m.inCode()
}

// readsAsName reports whether text is words that a person could take for a name, such as "Customer's name".
func readsAsName(text string) bool {
	isForeign := func(r rune) bool { return separatesWords(r) && !strings.ContainsRune(" .-'’", r) }
	return strings.IndexFunc(strings.TrimSpace(text), unicode.IsLetter) == 0 && !strings.ContainsFunc(text, isForeign)
}

// hasInvalidName reports whether invalid-argument-name already reports the name.
func hasInvalidName(p *lint.Pass, name string) bool {
	return p.Argument(name) != nil && !declares(p, name)
}
