package calls

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
)

// Mentions returns the places where text holds an action's name as a whole name. So ops/a is
// mentioned in ACTION=ops/a, but not in ops/a-2, devops/a or the path actions/ops/a.yaml.
func Mentions(text, name string) (places []source.Span) {
	for from := 0; name != ""; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		place := source.Span{Start: from + at, End: from + at + len(name)}
		if startsName(text[:place.Start]) && endsName(text[place.End:]) {
			places = append(places, place)
		}
		from = place.End
	}
	return places
}

// startsName reports whether a name can start after this text.
func startsName(before string) bool {
	isShellDefault := strings.HasSuffix(before, ":-") // as in ${ACTION:-ops/a}
	return before == "" || isShellDefault || !continuesName(before[len(before)-1:])
}

// endsName reports whether a name can end before this text. A full stop ends it, and a file's extension does not.
func endsName(after string) bool { return !continuesName(strings.TrimPrefix(after, ".")) }

func continuesName(text string) bool {
	return startsWord(text) || strings.HasPrefix(text, "-") || strings.HasPrefix(text, "/")
}

// startsWord reports whether text starts with an ASCII letter, a digit or an underscore.
func startsWord(text string) bool {
	if text == "" || text[0] >= utf8.RuneSelf {
		return false
	}
	first := rune(text[0])
	return unicode.IsLetter(first) || unicode.IsDigit(first) || first == '_'
}
