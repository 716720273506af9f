package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// remedy returns the help and the fixes for a placeholder with no argument. They depend on
// where it is written and on the arguments' names, and never on the file's other findings.
func (c *placeholderCheck) remedy(placeholder loader.Placeholder) (help string, fixes []lint.Fix) {
	name, v := placeholder.Name, placeholder.In
	if m, ok := mentionAt(v, placeholder.Start); ok && m.form == bare && declares(c.Pass, m.body) {
		return "Rename the argument " + message.Quote(m.body) + ", since " + onlyASCII, nil
	}
	escaped := "$" + message.Brief(placeholder.Written())
	escape := unsafeFix("Write "+escaped, splice(c.Pass, v, between(placeholder.Start, placeholder.Start+1), "$$"))
	declare := c.declare(name)
	use := c.uses[name]
	// A ${name} in prose says that the name is an argument, in code too. A bare $name may only talk about the code.
	isLiteral := v.InCode(placeholder.Start) && !use.bracedInProse || isQuotedKey(placeholder) || use.assigned
	isMixed := use.inCode && use.bareInProse && !use.bracedInProse && !use.assigned
	meant, correct, isCertain := c.correction(placeholder)
	switch {
	case meant != "" && !use.assigned:
		help = message.DidYouMean(meant) + " For a literal dollar sign, write $$"
		fixes = slices.Concat(correct, declare, escape)
		// In a script, $PATH, $Path and $pathName are its own variables, and not the argument path.
		if isLiteral && hasOwnCapitals(name, meant) {
			isCertain = false
		}
	case loader.IsCapitals(name) && placeholder.Braced: // $${PATH} is no escape, since the environment goes first
		help = "Write $$" + message.Brief(name) + " for a script's own variable, " +
			"or give the environment variable a value under 'env' in the config"
		fixes = declare
		isCertain = false
	case loader.IsCapitals(name):
		help = "Write " + escaped + " for a literal dollar sign, " +
			"or ${" + message.Brief(name) + "} for the environment variable"
		fixes = append(escape, declare...)
		// One word in prose, such as $TARGET, may be meant as an argument.
		isCertain = isLiteral || use.inCode || isUsualVariable(name) || strings.Contains(name, "_")
	case isLiteral:
		help = "Write " + escaped + " for a literal dollar sign, or declare the argument"
		fixes = append(escape, declare...)
		isCertain = !isMixed
	default:
		help = "Declare the argument, or write " + escaped + " for a literal dollar sign"
		fixes = append(declare, escape...)
		if !use.bracedInProse && (isMixed || use.mayBeNotation) {
			isCertain = false
		}
	}
	// If the likeliest fix cannot be made, no batch run should apply the next one in its place.
	if !isCertain || len(fixes[0].Edits) == 0 {
		fixes = source.Manual(fixes)
	}
	return help, fixes
}

// correction returns the argument that a placeholder may stand for, or "", with the fixes that write it.
func (c *placeholderCheck) correction(placeholder loader.Placeholder) (meant string, fixes []lint.Fix, isCertain bool) {
	name, v := placeholder.Name, placeholder.In
	replace := func(at source.Span, meant string) []lint.Fix {
		return replacement(meant, splice(c.Pass, v, at, meant))
	}
	// In $dry-run the name ends at the hyphen, but the whole may stand for dry_run.
	if m, ok := mentionAt(v, placeholder.Start); ok && m.form == bare && m.body != name {
		if meant := c.arguments.same(m.body); meant != "" && !endsWith(m.body, "-") {
			return meant, replace(m.bodySpan, meant), true
		}
	}
	if meant := c.arguments.same(name); meant != "" {
		return meant, replace(placeholder.NameRange(), meant), true
	}

	// It may be a misspelt argument.
	meant, isCertain = c.arguments.closest(name)
	if loader.IsCapitals(name) {
		meant = ""
	}
	if meant != "" {
		fixes = replace(placeholder.NameRange(), meant)
		isCertain = message.IsTypo(name, meant) && !mayBeAnotherWord(name, meant)
	}

	// It may be an argument and a suffix, as in $name_old.
	start := c.argumentAtStart(name)
	if start == "" || meant != "" && isCertain {
		return meant, fixes, isCertain
	}
	suffix := name[len(start):]
	next := rune(suffix[0])
	if unicode.IsLower(next) && meant == "" { // $environment only happens to start with env
		return "", nil, isCertain
	}
	braced := "${" + start + "}" + suffix
	brace := rewrite(c.Pass, v, between(placeholder.Start, placeholder.End), braced)
	startsWord := next == '_' || unicode.IsUpper(next) // but $file2 may be a second file
	if startsWord && !isAttribute(suffix) && !placeholder.Braced && isOneOf(meant, "", start) {
		return braced, brace, true
	}
	return cmp.Or(meant, braced), append(fixes, brace...), false
}

// isAttribute reports whether a suffix may make the name of another value, as that of $server_port does.
func isAttribute(suffix string) bool {
	return isOneOf(strings.ToLower(strings.TrimPrefix(suffix, "_")),
		"id", "name", "type", "version", "count", "size", "host", "port", "url", "path", "dir", "user", "email")
}

// hasOwnCapitals reports whether a name has capitals that the argument in its correction lacks.
func hasOwnCapitals(name, correction string) bool {
	argument, _, _ := strings.Cut(correction, "}")
	return name != strings.ToLower(name) && argument == strings.ToLower(argument)
}

// mayBeAnotherWord reports whether a name that is one keystroke from an argument's could be meant as it is.
func mayBeAnotherWord(name, argument string) bool {
	const short = 5
	switch {
	case startsWith(name, argument):
		return name[len(argument)] != name[len(argument)-1]
	case startsWith(argument, name):
		return endsWith(argument, "s") || len(name) < short
	}
	// Such are data for date, patch for path and weight for height, but not ndoe for node.
	if sortedLetters(name) == sortedLetters(argument) {
		return false
	}
	isShort := len(name) >= len(argument) && len(name) <= short
	return isShort || !strings.EqualFold(name[:1], argument[:1])
}

func sortedLetters(word string) string { return string(slices.Sorted(slices.Values([]byte(word)))) }

// argumentAtStart returns the longest argument's name that a longer name starts with, or "".
func (c *placeholderCheck) argumentAtStart(name string) string {
	for end := min(len(name)-1, format.ArgumentName.MaxLength); end > 0; end-- {
		if declares(c.Pass, name[:end]) {
			return name[:end]
		}
	}
	return ""
}
