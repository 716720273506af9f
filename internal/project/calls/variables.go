package calls

import (
	"regexp"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file finds the profiles that a caller, in any language, may put in a variable.

// A definition is a way to give a variable its values.
type definition struct {
	// pattern has two groups, the name and the values.
	pattern func() *regexp.Regexp
	// isRespelt says that the name may differ in case and punctuation, as an input named profile does from $PROFILE.
	isRespelt bool
}

const (
	variableName = `([\w-]+)`
	oneValue     = `([\w/-]+)`
	// equals may follow a type, but only that of a text, since "else: p = " has the same form.
	// A formatter may start a new line after it, in parentheses or not.
	equals = `(?:: *(?:\w+\[)?str(?:ing)?\]?(?: \| \w+)?)? =\s+(?:\(\s*)?`
	// fallbacks are variables or lookups, each followed by an "or".
	fallbacks = `(?:[\w.-]+(?:[([]\s*["']?\w+["']?\s*[)\]])?\s+(?:\|\||\?\?|or)\s+)+`
	// moreArguments are the rest of a call's line, and the lines that continue it. After ")," a list has its next call.
	moreArguments = `(?:.*(?:[^)\n],|[["'])\r?\n|,\r?\n)*?.*?`
)

var definitions = []definition{
	// P=ci, P ?= ci, "P": "ci" and ${P:-ci}
	{pattern: lazy.Pattern(variableName + `["']?[ \t]*[:?]?[=:]-?[ \t[]*["']?` + oneValue)},
	// P="${1:-ci}" and ${P:-${X:-ci}}
	{pattern: lazy.Pattern(variableName + `(?:="?|:-)(?:\$\{\w+:?[-=])+["']?` + oneValue)},
	// p: Final[str] = "ci"
	{pattern: lazy.Pattern(variableName + `: *[\w[\]]+(?: \| \w+)? = ["']` + oneValue)},
	// p = getenv("X", "ci")
	{pattern: lazy.Pattern(variableName + equals + `[\w.]+\(\s*["']\w+["'],\s*(?:default=)?["']` + oneValue)},
	// P: ${{ vars.X || 'ci' }} and p = x or getenv("X") or "ci"
	{pattern: lazy.Pattern(variableName + `(?:: |` + equals + `)(?:\$\{\{ *)?` + fallbacks + `["']` + oneValue)},
	// inputs.p || 'ci'
	{pattern: lazy.Pattern(`\.` + variableName + ` \|\| '` + oneValue)},
	// p | default("ci"), in a template
	{pattern: lazy.Pattern(variableName + ` *\| *default[( ]*["']` + oneValue)},
	// add_argument("--p", default="ci")
	{pattern: lazy.Pattern(`\(\s*(?:["']-\w["'],\s*)?["']--` + variableName + `["']` +
		moreArguments + `\bdefault=["']` + oneValue)},
	// an input of a workflow, in braces
	{pattern: lazy.Pattern(variableName + `:\s+\{[^{}]*?\bdefault: *["']?` + oneValue), isRespelt: true},
	{ // an input of a workflow, whose default may follow its other keys, comments and lines of text
		pattern: lazy.Pattern(variableName + `:\s+` +
			`(?:(?:(?:description:|type:|required:|options:|- |#).*|[^:\n]*)\n\s*)*` +
			`default: *["']?` + oneValue),
		isRespelt: true,
	},
	{ // a matrix, in brackets or in a block
		pattern:   lazy.Pattern(variableName + `:(\s+\[[\w/"',\s-]*\]|(?:\s+(?:- ["']?[\w/-]+["']?|#.*))+)`),
		isRespelt: true,
	},
}

var valueWord = lazy.Pattern(`\w[\w/-]*`)

// profilesIn returns the profiles that a text gives to any of the variables, in order.
func profilesIn(text string, variables []string) (profiles []Stray) {
	names := map[string]bool{}
	foldedNames := map[string]bool{}
	for _, name := range variables {
		names[name] = true
		foldedNames[message.Fold(name)] = true
	}
	for _, d := range definitions {
		for _, match := range d.pattern().FindAllStringSubmatchIndex(text, -1) {
			name := text[match[2]:match[3]]
			isPassed := names[name] || d.isRespelt && foldedNames[message.Fold(name)]
			if isPassed {
				values := source.Span{Start: match[4], End: match[5]}
				profiles = append(profiles, profilesAmong(text, values, message.Fold(name))...)
			}
		}
	}
	order.By(profiles, func(profile Stray) int { return profile.Span.Start })
	// Two definitions may match one text.
	return slices.CompactFunc(profiles, func(a, b Stray) bool { return a.Span == b.Span })
}

func profilesAmong(text string, values source.Span, variable string) (profiles []Stray) {
	for _, at := range valueWord().FindAllStringIndex(values.In(text), -1) {
		span := source.Span{Start: values.Start + at[0], End: values.Start + at[1]}
		word := span.In(text)
		isProfile := IsBuiltInProfile(word) || format.IsNamespaced(word)
		if isProfile && isInCode(text, span) {
			profiles = append(profiles, Stray{Text: word, Span: span, Variable: variable})
		}
	}
	return profiles
}
