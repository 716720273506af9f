package rules

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/prose"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// This file decides whether a mention is meant for an argument, or is documentation or another tool's syntax.

// MistakenPlaceholders returns a function that finds the name in each text, such as {{ name }}, that
// inert-placeholder takes for a placeholder of one of the arguments. The server renames these with the argument.
func MistakenPlaceholders(names []string) func(*loader.Value) []source.Span {
	isName := map[string]bool{}
	for _, name := range names {
		isName[name] = true
	}
	return declared{
		has:     func(name string) bool { return isName[name] },
		speller: sync.OnceValue(func() *speller { return newSpeller(names) }),
	}.mistakenIn
}

// declared knows the names of a file's arguments.
type declared struct {
	has     func(name string) bool
	speller func() *speller
}

func declaredIn(p *lint.Pass) *declared {
	return &declared{
		has:     func(name string) bool { return declares(p, name) },
		speller: sync.OnceValue(func() *speller { return argumentSpeller(p) }),
	}
}

func (d declared) mistakenIn(v *loader.Value) (names []source.Span) {
	for m := range mentions(v) {
		if m.isPlaceholder() || m.form == escaped {
			continue
		}
		argument, rest := d.meantArgument(m)
		isDocumentedField := !v.Key.Templated && startsWith(rest, ".") // as Maven's ${project.version} may be
		if argument == "" || isDocumentedField || isIntended(m) || isOtherTools(m, argument, rest) {
			continue
		}
		if name, found := m.spanOf(argument); found {
			names = append(names, name)
		}
	}
	return names
}

// spanOf returns where a mention spells out a name. In a statement it must stand alone, and so not be quoted.
func (m mention) spanOf(name string) (source.Span, bool) {
	for word := range runsOf(m.body, python.IsIdentifierPart) {
		if word.In(m.body) == name && (m.form != statement || endsWith(m.body[:word.Start], " ")) {
			return between(m.bodySpan.Start+word.Start, m.bodySpan.Start+word.End), true
		}
	}
	return source.Span{}, false
}

// meantArgument returns the declared argument that a mention stands for, or "", and what follows its name.
func (d declared) meantArgument(m mention) (argument, rest string) {
	body := strings.TrimSpace(m.body)
	switch {
	case d.has(body):
		return body, ""
	case m.form == statement:
		words := strings.FieldsFunc(body, separatesWords)
		if i := slices.IndexFunc(words, d.has); i > 0 {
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
		if same := d.speller().same(strings.ReplaceAll(body, ".", "_")); same != "" {
			return same, ""
		}
	}
	// Only a filter, a field or an index follows an argument in {{ }}: {{ border: 1px }} is CSS or JSX.
	mayFollow := rest == "" || startsWith(rest, ".", "[") || startsWith(strings.TrimSpace(rest), "|")
	if !d.has(name) || m.form == single || m.form == mustache && !mayFollow {
		return "", ""
	}
	return name, rest
}

// hasScope recognises how other tools say that a name is an argument's, as in inputs.target.
func hasScope(body string) bool {
	scope, _, found := strings.Cut(body, ".")
	return found && isOneOf(scope, "", "args", "arguments", "inputs")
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
		return python.NameLength(body) == 0 || hasScope(body) || isOneOf(body, "end", "range") || isJSXObject(m)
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
		isSpacedCode := m.body != strings.TrimSpace(m.body) && isAmidCode(m)
		return isCommandsArgument(m) || isRouteParameter(m) || isSpacedCode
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

// isRouteParameter recognises the {id} of "GET /users/{id} finds ${id}".
// Without that placeholder nearby, the dollar sign may just be forgotten.
func isRouteParameter(m mention) bool {
	before := m.before()[max(m.span.Start-maxMention, 0):]
	after := m.after()[:min(len(m.after()), maxMention)]
	return openRoute().MatchString(before) && strings.Contains(before+after, "$"+m.text())
}

// openRoute matches text that ends inside the path of an HTTP request, which has no placeholder so far.
var openRoute = lazy.Pattern(`\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) /[^\s$]*$`)

// isCommandsArgument recognises LaTeX's \begin{table} and x^{n}, and git's HEAD@{upstream} and v1^{commit}.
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
