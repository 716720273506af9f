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
	name, v, written := placeholder.Name, placeholder.In, message.Brief(placeholder.Written())
	escape := unsafeFix("Write $"+written, splice(c.Pass, v, source.Span{Start: placeholder.Start, End: placeholder.Start + 1}, "$$"))
	declare := c.declare(name)
	use := c.uses()[name]
	// A ${name} in prose says that the name is an argument, in code too. A bare $name may only talk about the code.
	isLiteral := v.InCode(placeholder.Start) && !use.bracedInProse || isQuotedKey(placeholder) || use.assigned
	isMixed := use.inCode && use.bareInProse && !use.bracedInProse && !use.assigned
	meant, correct, isCertain := c.correction(placeholder)
	switch {
	case meant != "" && !use.assigned:
		help, fixes = message.DidYouMean(meant)+" For a literal dollar sign, write $$", slices.Concat(correct, declare, escape)
		// In a script, $PATH, $Path and $pathName are its own variables, and not the argument path.
		isCertain = isCertain && (!isLiteral || !hasOwnCapitals(name, meant))
	case loader.IsCapitals(name):
		help, fixes = "Write $"+written+" for a literal dollar sign, or ${"+message.Brief(name)+"} for the environment variable", slices.Concat(escape, declare)
		isCertain = isLiteral || use.inCode || isUsualVariable(name) || strings.Contains(name, "_") // but $TARGET may be an argument
	case isLiteral:
		help, fixes = "Write $"+written+" for a literal dollar sign, or declare the argument", slices.Concat(escape, declare)
		isCertain = !isMixed
	default:
		help, fixes = "Declare the argument, or write $"+written+" for a literal dollar sign", slices.Concat(declare, escape)
		isCertain = isCertain && (use.bracedInProse || !isMixed && !use.mayBeNotation)
	}
	if !isCertain || len(fixes[0].Edits) == 0 { // the second choice is no stand-in for a first that cannot be made
		fixes = manual(fixes)
	}
	return help, fixes
}

// correction returns the argument that a placeholder may stand for, or "", with the fixes that write it.
func (c *placeholderCheck) correction(placeholder loader.Placeholder) (meant string, fixes []lint.Fix, isCertain bool) {
	name, v := placeholder.Name, placeholder.In
	replace := func(at source.Span, meant string) []lint.Fix {
		return unsafeFix("Replace with "+message.Quote(meant), splice(c.Pass, v, at, meant))
	}
	if m, ok := mentionAt(v, placeholder.Start); ok && m.form == bare && m.body != name { // $dry-run, where the name ends at the hyphen
		if meant := c.arguments.same(m.body); meant != "" && !strings.HasSuffix(m.body, "-") {
			return meant, replace(m.bodySpan, meant), true
		}
	}
	if meant := c.arguments.same(name); meant != "" {
		return meant, replace(placeholder.NameRange(), meant), true
	}
	meant, isCertain = c.arguments.closest(name)
	if loader.IsCapitals(name) {
		meant = ""
	}
	if meant != "" {
		fixes, isCertain = replace(placeholder.NameRange(), meant), message.IsTypo(name, meant) && !mayBeAnotherWord(name, meant)
	}
	start := c.argumentAtStart(name)
	if start == "" || meant != "" && isCertain {
		return meant, fixes, isCertain
	}
	suffix := name[len(start):]
	braced := "${" + start + "}" + suffix
	isSuffix := suffix[0] == '_' || unicode.IsUpper(rune(suffix[0])) // but $file2 may be a second file
	if unicode.IsLower(rune(suffix[0])) && meant == "" {             // $environment only happens to start with env
		return "", nil, isCertain
	}
	brace := rewrite(c.Pass, v, source.Span{Start: placeholder.Start, End: placeholder.End}, braced)
	if isSuffix && !placeholder.Braced && (meant == "" || meant == start) {
		return braced, brace, true
	}
	return cmp.Or(meant, braced), append(fixes, brace...), false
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
	case strings.HasPrefix(name, argument): // a plural or a unit, unless the letter is doubled
		return name[len(argument)] != name[len(argument)-1]
	case strings.HasPrefix(argument, name): // file for files, mode for model
		return strings.HasSuffix(argument, "s") || len(name) < short
	}
	// data for date, patch for path and weight for height, but not ndoe for node
	isSwap := slices.Equal(slices.Sorted(slices.Values([]byte(name))), slices.Sorted(slices.Values([]byte(argument))))
	return !isSwap && (len(name) >= len(argument) && len(name) <= short || !strings.EqualFold(name[:1], argument[:1]))
}

// argumentAtStart returns the longest argument's name that a longer name starts with, or "".
func (c *placeholderCheck) argumentAtStart(name string) string {
	for end := min(len(name)-1, format.ArgumentName.MaxLength); end > 0; end-- {
		if c.Argument(name[:end]).Loaded(format.ArgumentName) != nil {
			return name[:end]
		}
	}
	return ""
}
