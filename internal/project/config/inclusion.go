package config

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/python/re"
)

// Includes reports whether one glob's pattern certainly matches every name that another does.
func Includes(wider, narrower string) bool {
	if wider == narrower {
		return true
	}
	// Most pairs differ before the first wildcard, which is much quicker to see.
	start := wider[:strings.IndexAny(wider+"*", "*{")]
	if !strings.HasPrefix(narrower, start) || !isPlain(wider) || !isPlain(narrower) {
		return false
	}
	isIncluded, _ := re.Includes(asRegexp(wider), asRegexp(narrower))
	return isIncluded
}

// isPlain recognises the usual patterns. Each step is ** or has only names, * and choices between names.
func isPlain(pattern string) bool {
	// After a *, the library does not always let ** stand for no step at all.
	return plainSteps().MatchString(pattern+"/") && !strings.Contains(pattern, "*/**")
}

const fixedPart = `(?:[\w.-]+|\{[\w.-]+(?:,[\w.-]+)*\})`

var plainSteps = lazy.Pattern(`^(?:(?:\*\*|\*|\*?(?:` + fixedPart + `\*?)+)/)+$`)

// asRegexp translates a plain pattern. It matches a name with a slash after each of its steps.
func asRegexp(pattern string) string {
	translator := strings.NewReplacer(
		"**/", "(?:[^/]+/)*", "*", "[^/]*", "{", "(?:", "}", ")", ",", "|", ".", `\.`,
	)
	return `^` + translator.Replace(pattern+"/") + `\Z`
}
