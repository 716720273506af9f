package inputschema

import (
	"errors"
	"strings"

	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// CheckPattern accepts what either Python or ECMA-262 accepts: CleverAgents is written
// in Python, and JSON Schema specifies ECMA-262.
func CheckPattern(pattern string) *re.Error {
	if re.Check(pattern) == nil {
		return nil
	}
	return re.Check(withoutECMAScript(pattern))
}

// Search is re.search, with ECMA-262's named groups too.
func Search(searcher *re.Searcher, pattern, text string) (bool, error) {
	found, err := searcher.Search(pattern, text)
	if invalid, ok := errors.AsType[*re.Error](err); ok && invalid.Fixes != nil {
		return searcher.Search(source.Apply(pattern, invalid.Fixes[0].Edits), text)
	}
	return found, err
}

func (r *reader) checkPattern(s *Part, node *yamltree.Node, pattern string) {
	err, known := r.patterns[node.Target()]
	if !known {
		err = CheckPattern(pattern)
		if node.Target().Shared {
			put(&r.patterns, node.Target(), err)
		}
	}
	if err != nil {
		r.refuse(s, source.Problem{
			Span:    node.Span,
			Subject: err.Subject,
			Cause:   "The pattern is not a valid regular expression: " + err.Cause,
			Help:    err.Help,
		})
	}
}

// withoutECMAScript replaces each construct that only ECMA-262 has, so
// that Python's parser can check the rest. The result does not match the same texts.
func withoutECMAScript(pattern string) string {
	var out strings.Builder
	for rest := pattern; rest != ""; {
		length, substitute := ecmaConstruct(rest)
		out.WriteString(substitute)
		rest = rest[length:]
	}
	return out.String()
}

func ecmaConstruct(rest string) (length int, substitute string) {
	const longestName = 64
	upTo := func(end byte) int { return strings.IndexByte(rest[:min(len(rest), longestName)], end) + 1 }
	starts := func(prefix string) bool { return strings.HasPrefix(rest, prefix) }
	switch {
	case starts(`-\u{`) && upTo('}') > 0: // the end of a range must not fall below its start
		return upTo('}'), `-\U0010FFFF`
	case starts(`\u{`) && upTo('}') > 0:
		return upTo('}'), `\x00`
	case (starts(`\p{`) || starts(`\P{`)) && upTo('}') > len(`\p{}`):
		return upTo('}'), `\w`
	case starts(`\c`) && len(rest) > 2 && 'a' <= rest[2]|0x20 && rest[2]|0x20 <= 'z':
		return 3, `\x00`
	case starts(`\k<`) && upTo('>') > 0:
		return upTo('>'), `(?:)`
	case starts(`\`) && len(rest) > 1:
		return 2, rest[:2]
	case starts(`(?<=`) || starts(`(?<!`): // which may have any width
		return 4, `(?=`
	case starts(`(?<`):
		return 3, `(?P<`
	case starts(`[^]`):
		return 3, `.`
	}
	return 1, rest[:1]
}
