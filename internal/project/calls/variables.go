package calls

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file finds the profiles that a caller, in any language, may put in a variable.

// givesValue follows a name that is given a value, as in P=ci, P ?= ci, "P": "ci" or ${P:-ci}.
const givesValue = `["']?[ \t]*[:?]?[=:]`

var (
	// definition matches a name before its value, or before its default, as in get("P", "ci") and inputs.p || 'ci'.
	definition  = lazy.Pattern(`([\w-]+)(?:` + givesValue + `|["'],| \|\|)`)
	profileWord = lazy.Pattern(`\w[\w/-]*`)
	// valueBefore matches text after which a word is a value, with the name that it is given to, if any.
	valueBefore = lazy.Pattern(`(?:([\w-]+)` + givesValue + `-?[ \t[]*["']?|[,["'] *|- )$`)
	// valueKeys stand between a name and its value, as in an input of a workflow, or in `p: str = "ci"`.
	valueKeys = []string{"", "default", "options", "choices", "value", "str", "string"}
)

// profileVariables are the variables that a caller passes as a profile. Their names are folded, since an input
// named profile usually reaches a script as $PROFILE.
type profileVariables map[string]bool

func (v profileVariables) add(name string)      { v[message.Fold(name)] = true }
func (v profileVariables) has(name string) bool { return v[message.Fold(name)] }

// valuesIn returns the profiles in the definitions of the variables.
func (v profileVariables) valuesIn(text string) (values []Name) {
	end := 0
	for _, match := range definition().FindAllStringSubmatchIndex(text, -1) {
		name := text[match[2]:match[3]]
		start := match[1]
		isComparison := strings.HasPrefix(text[start:], "=")
		if start < end || !v.has(name) || name == profileOptionName || isComparison {
			continue
		}
		end = definitionEnd(text, start)
		for _, at := range profileWord().FindAllStringIndex(text[start:end], -1) {
			word := source.Span{Start: start + at[0], End: start + at[1]}
			if v.isValue(text, word) && isInCode(text, word) {
				values = append(values, Name{Text: word.In(text), Span: word})
			}
		}
	}
	return values
}

// definitionEnd returns the end of the line that holds start. If that ends at start, as the line of a YAML key may,
// it returns the end of the block below.
func definitionEnd(text string, start int) int {
	end := source.LineEnd(text, start)
	if strings.TrimSpace(text[start:end]) != "" {
		return end
	}
	depth := indentation(text[source.LineStart(text, start):])
	for end < len(text) {
		next := source.NextLine(text, end)
		if indentation(text[next:]) <= depth {
			break
		}
		end = source.LineEnd(text, next)
	}
	return end
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// isValue reports whether a word in a definition is a profile that the variable may get.
// A namespaced word may as well be a path, so it counts only straight after the variable.
func (v profileVariables) isValue(text string, word source.Span) bool {
	isBuiltIn := isBuiltInProfile(word.In(text))
	if !isBuiltIn && !format.IsNamespaced(word.In(text)) {
		return false
	}
	before := valueBefore().FindStringSubmatch(text[max(word.Start-nearby, 0):word.Start])
	if before == nil {
		return false
	}
	lead, name := before[0], before[1]
	isDefault := slices.Contains(valueKeys, name) || strings.HasSuffix(lead, ":-")
	return v.has(name) || isBuiltIn && isDefault
}
