package inputschema

import (
	"errors"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// checkPattern lets pass what either Python or ECMA-262 takes. CleverAgents is written
// in the one, and JSON Schema names the other.
func (r *reader) checkPattern(s *subschema, node *yamltree.Node, pattern string) {
	fault, known := r.patterns[node.Target()]
	if !known {
		if fault = re.Check(pattern); fault != nil {
			fault = re.Check(withoutECMAScript(pattern))
		}
		if node.Target().Shared {
			put(&r.patterns, node.Target(), fault)
		}
	}
	if fault != nil {
		r.refuse(s, Problem{Span: node.Span, Cause: "The pattern is not a valid regular expression: " + fault.Message, Help: message.Capitalised(fault.Hint)})
	}
}

// withoutECMAScript puts a stand-in for each construct that only ECMA-262 has, so
// that Python's parser can judge the rest. The result does not match the same texts.
func withoutECMAScript(pattern string) string {
	var out strings.Builder
	for rest := pattern; rest != ""; {
		length, standIn := ecmaConstruct(rest)
		out.WriteString(standIn)
		rest = rest[length:]
	}
	return out.String()
}

func ecmaConstruct(rest string) (length int, standIn string) {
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

// search is re.search, with ECMA-262's named groups too.
func search(pattern, text string) (bool, error) {
	found, err := re.Search(pattern, text)
	if fault, invalid := errors.AsType[*re.Error](err); invalid && fault.Edits != nil {
		for _, edit := range slices.Backward(fault.Edits) {
			pattern = pattern[:edit.Start] + edit.Text + pattern[edit.End:]
		}
		return re.Search(pattern, text)
	}
	return found, err
}
