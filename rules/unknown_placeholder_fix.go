package rules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lint"
)

// remedy returns the help and the fixes for a placeholder with no argument. They depend on
// where it is written and on the arguments' names, and never on the file's other findings.
func (c *placeholderCheck) remedy(placeholder loader.Placeholder) (help string, fixes []lint.Fix) {
	name, v, written := placeholder.Name, placeholder.In, message.Brief(placeholder.Written())
	escape := unsafeFix("Write $"+written, splice(c.Pass, v, source.Span{Start: placeholder.Start, End: placeholder.Start + 1}, "$$"))
	declare := c.declare(name)
	isLiteral := v.InCode(placeholder.Start) || isQuotedKey(placeholder) || c.assigned()[name]
	meant, correct, isCertain := c.correction(placeholder)
	switch {
	case meant != "" && !c.assigned()[name]:
		help, fixes = message.DidYouMean(meant)+" For a literal dollar sign, write $$", slices.Concat(correct, declare, escape)
		isCertain = isCertain && !(isLiteral && isCapitals(name)) // in a script, $PATH is not the argument path
	case isCapitals(name):
		help, fixes = "Write $"+written+" for a literal dollar sign, or ${"+message.Brief(name)+"} for the environment variable", slices.Concat(escape, declare)
		isCertain = true
	case isLiteral:
		help, fixes = "Write $"+written+" for a literal dollar sign, or declare the argument", slices.Concat(escape, declare)
		isCertain = true
	default:
		help, fixes = "Declare the argument, or write $"+written+" for a literal dollar sign", slices.Concat(declare, escape)
		isCertain = isCertain && (placeholder.Braced || len(name) > 1 && !isMathOrPrice(placeholder))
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
	if isCapitals(name) {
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

// mayBeAnotherWord reports whether a name that is one keystroke from an argument's could be meant as it is.
func mayBeAnotherWord(name, argument string) bool {
	const short = 5
	switch {
	case strings.HasPrefix(name, argument): // a plural or a unit, unless the letter is doubled
		return name[len(argument)] != name[len(argument)-1]
	case strings.HasPrefix(argument, name): // file for files, mode for model
		return strings.HasSuffix(argument, "s") || len(name) < short
	}
	// data for date, but not ndoe for node
	return len(name) == len(argument) && len(name) <= short && !slices.Equal(slices.Sorted(slices.Values([]byte(name))), slices.Sorted(slices.Values([]byte(argument))))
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

// isQuotedKey recognises a key of JSON, such as "$ref": or "$set":.
func isQuotedKey(placeholder loader.Placeholder) bool {
	text := placeholder.In.Text
	return !placeholder.Braced && strings.HasSuffix(text[:placeholder.Start], `"`) && strings.HasPrefix(text[placeholder.End:], `":`)
}

// isMathOrPrice recognises a dollar sign that touches a word, as in US$cost, or that has a partner, as in $area$.
func isMathOrPrice(placeholder loader.Placeholder) bool {
	text := placeholder.In.Text
	before, _ := utf8.DecodeLastRuneInString(text[:placeholder.Start])
	after, closed := strings.CutPrefix(text[placeholder.End:], "$")
	return unicode.IsLetter(before) || closed && loader.NameLength(after) == 0 && !strings.HasPrefix(after, "{")
}

// assignment matches a variable that a script gives a value: `for f in`, `read line`, `pod=$(…)` or `$total = `.
var assignment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?m)\\bfor (\\w+) in [^\\n]*; *do\\b|\\bread -r (\\w+)|(?:^[ \\t]*|`|; |export |local )(\\w+)=[$\"'`(]|^[ \\t]*\\$(\\w+) = ")
})

// assignedNames returns the variables of the scripts in the templates.
func assignedNames(p *lint.Pass) map[string]bool {
	names := map[string]bool{}
	for v := range p.Templates() {
		for _, match := range assignment().FindAllStringSubmatch(v.Text, -1) {
			names[strings.Join(match[1:], "")] = true
		}
	}
	return names
}

// declarer returns a function that offers to declare a required argument. Its fix has no edits where that cannot be done.
func declarer(p *lint.Pass) func(name string) []lint.Fix {
	edits := func(name string) []source.Edit {
		fields := []yamledit.Field{{Key: "name", Value: yamledit.Scalar(name, true)}, {Key: "required", Value: "true"}}
		return p.Edit().AppendMapping(p.Top.Node, format.Arguments.Name, fields)
	}
	// Every fix repeats the list's indentation, so with a huge one the report would be quadratic in size.
	const longestEdit = 160
	canDeclare := sync.OnceValue(func() bool {
		sample := edits("a")
		return isSettled(p.Top, format.Arguments) && sample != nil && len(sample[0].Text) <= longestEdit
	})
	return func(name string) []lint.Fix {
		fixes := unsafeFix("Declare the argument "+message.Quote(name), nil)
		if len(name) <= format.ArgumentName.MaxLength && canDeclare() {
			fixes[0].Edits = edits(name)
		}
		return fixes
	}
}
