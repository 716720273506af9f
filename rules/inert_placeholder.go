package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/prose"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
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
			"code span or fenced block only `{{ name }}` and `${name…}` of a declared argument are reported. " +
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
			for m := range mentions(v) {
				d, isInert := c.judge(m)
				if !isInert {
					continue
				}
				d.Span = p.Locate(v, m.span.Start, m.span.End)
				d.Cause = message.Brief(m.text()) + " is never filled in: " + d.Cause
				p.Report(d)
				if v.Node.Alias != nil {
					break // every finding would be at the alias
				}
			}
		}
	},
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
	speller  *speller
	defaults map[string]map[string]bool
}

// judge returns the finding for a mention that is inert. Its Cause is only the reason.
func (c *inertCheck) judge(m mention) (d lint.Problem, isInert bool) {
	isPlaceholder := m.form == bare || m.form == braced && loader.IsVariableName(m.body)
	if isPlaceholder && m.in.Key.Templated || hasInvalidName(c.Pass, m.body) {
		return d, false
	}
	argument, rest := c.meantArgument(m)
	switch {
	case argument == "":
		return c.judgeUndeclared(m)
	case isIntended(m), isOtherTools(m, argument, rest):
		return d, false
	case isPlaceholder && m.form == braced && isShadowed(c.Pass, argument): // the environment fills it in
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

// isIntended reports whether a mention of an argument is more likely documentation, or another
// tool's syntax, than a mistake.
func isIntended(m mention) bool {
	key := m.in.Key
	switch {
	case key == format.ArgumentDescription:
		return true
	case !key.Templated && m.form == escaped:
		return true
	case !key.Templated && m.form == single && key != format.Invariants:
		return true
	case !key.Templated && m.form == bare && prose.EndsInOracleView(m.before()):
		return true
	case !m.inCode():
		return false
	case key == format.LongDescription:
		return true
	case m.form == mustache: // GitHub's ${{ inputs.name }}, and Helm's {{ .name }} and {{ end }}
		body := strings.Trim(m.body, " -")
		return loader.NameLength(body) == 0 || hasScope(body) || isOneOf(body, "end", "range") || isJSXObject(m)
	}
	return m.is(single, statement, escaped)
}

// openAttribute matches text that ends inside a tag, where an attribute's value starts.
var openAttribute = lazy.Pattern(`(?:^|[^<])<[A-Za-z][\w.]*\s(?:[^<>]*\s)?[A-Za-z]+=$`)

// isJSXObject recognises the object in <h1 style={{ color }}>. A template would have quotes there.
func isJSXObject(m mention) bool {
	before := m.before()
	return endsWith(before, "=") && openAttribute().MatchString(before[max(len(before)-maxMention, 0):])
}

// isOtherTools recognises another language's expression that only happens to start with an argument's name.
func isOtherTools(m mention, argument, rest string) bool {
	hasField := startsWith(rest, ".")
	switch {
	case m.form == single:
		return isCommandsArgument(m) || m.body != strings.TrimSpace(m.body) && isAmidCode(m)
	case m.form == mustache && hasField && startsWith(m.text(), "$"): // GitHub's ${{ env.REGISTRY }}
		return true
	case m.form == bare || !m.inCode():
		return false
	case m.form == mustache: // {{ path.basename }} and {{Path}}
		return hasField || rest == "" && hasOwnCapitals(m.body, argument)
	case isOneOf(m.body, "path.module", "path.root", "path.cwd", "count.index"): // Terraform's
		return true
	case startsWith(m.body, "module.") && strings.Count(m.body, ".") > 1: // Terraform's too
		return true
	case argument == "project" && isMavenField(rest):
		return true
	case argument == "env" && startsWith(rest, ":"): // VS Code's ${env:HOME}
		return loader.IsVariableName(rest[1:]) && loader.IsCapitals(rest)
	}
	// JavaScript's ${index + 1} and ${name.trim()}
	return startsWith(rest, " ") || hasField && strings.Contains(rest, "(")
}

func isMavenField(field string) bool {
	return isOneOf(field, ".version", ".groupId", ".artifactId", ".basedir") || startsWith(field, ".build.")
}

// isCommandsArgument recognises LaTeX's \begin{table} and git's HEAD@{upstream}.
func isCommandsArgument(m mention) bool {
	isRevision := endsWith(m.before(), "HEAD@", " @") && isOneOf(m.body, "upstream", "push")
	return isRevision || prose.EndsInLaTeXCommand(m.before())
}

// isAmidCode reports whether the text beside a { name } shows that it is an object or a block,
// as in const { target } = event, or in "the handler takes { target }".
func isAmidCode(m mention) bool {
	before := strings.TrimRight(m.before(), " ")
	after := strings.TrimLeft(m.after(), " ")
	word := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	return endsWith(before, "=", "=>", "->", "(", ")", "[", "{", "|", "&", `":`) ||
		startsWith(after, "=", ")", "]", "}", "|", "&", `from "`, "from '") ||
		isOneOf(strings.ToLower(word),
			"const", "let", "var", "import", "export", "return", "else", "try", "query", "mutation",
			"takes", "accepts", "receives", "returns", "imports", "exports", "destructures", "object", "shape")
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

// meantArgument returns the declared argument that a mention stands for, or "", and what follows its name.
func (c *inertCheck) meantArgument(m mention) (argument, rest string) {
	isDeclared := func(name string) bool { return declares(c.Pass, name) }
	body := strings.TrimSpace(m.body)
	switch {
	case len(c.Arguments) == 0:
		return "", ""
	case isDeclared(body):
		return body, ""
	case m.form == statement:
		words := strings.FieldsFunc(body, separatesWords)
		if i := slices.IndexFunc(words, isDeclared); i > 0 {
			return words[i], ""
		}
		return "", ""
	case m.form == escaped, m.form == single && !strings.Contains(body, "-"):
		return "", ""
	case m.is(mustache, braced) && hasScope(body):
		_, body, _ = strings.Cut(body, ".")
	}
	name, rest := cutName(body)
	// ${dry-run}, ${Customer Name} and ${user.email} stand for dry_run, customer_name and user_email.
	if m.form == mustache || m.form != bare && rest != "" {
		if c.speller == nil {
			c.speller = argumentSpeller(c.Pass)
		}
		if same := c.speller.same(strings.ReplaceAll(body, ".", "_")); same != "" {
			return same, ""
		}
	}
	// Only a filter, a field or an index follows an argument in {{ }}: {{ border: 1px }} is CSS or JSX.
	mayFollow := rest == "" || startsWith(rest, ".", "[") || startsWith(strings.TrimSpace(rest), "|")
	if !isDeclared(name) || m.form == single || m.form == mustache && !mayFollow {
		return "", ""
	}
	return name, rest
}

// hasScope recognises how other tools say that a name is an argument's, as in inputs.target.
func hasScope(body string) bool {
	scope, _, found := strings.Cut(body, ".")
	return found && isOneOf(scope, "", "args", "arguments", "inputs")
}

// hasInvalidName reports whether invalid-argument-name already reports the name.
func hasInvalidName(p *lint.Pass, name string) bool {
	return p.Argument(name) != nil && !declares(p, name)
}
