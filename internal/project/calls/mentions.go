package calls

import (
	"strings"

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
	return before == "" || isShellDefault || !isInName(before[len(before)-1])
}

// endsName reports whether a name can end before this text. A full stop ends it, and a file's extension does not.
func endsName(after string) bool {
	after = strings.TrimPrefix(after, ".")
	return after == "" || !isInName(after[0])
}

func isInName(c byte) bool { return isInWord(c) || c == '-' || c == '/' }

func isInWord(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_'
}
