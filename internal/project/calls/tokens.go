package calls

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file splits the code of any language into strings, comments and brackets, which is enough to find a list.
// Where it guesses wrong the list is not found, and the fallback reports its call.

// A token is a string, a word, one other character, or all that is in a pair of brackets.
type token struct {
	span source.Span
	// quote is set for a string that is closed, and group for brackets.
	quote string
	group *group
}

// inside returns the span of a string without its quotes.
func (t token) inside() source.Span {
	return source.Span{Start: t.span.Start + len(t.quote), End: t.span.End - len(t.quote)}
}

// A group is the tokens in a pair of brackets, or those of the whole text.
type group struct {
	tokens []token
	parent *group
	index  int // among the parent's tokens
}

// neighbour returns the token at a distance from the group's own, or the zero token.
func (g *group) neighbour(distance int) token {
	if at := g.index + distance; g.parent != nil && at >= 0 && at < len(g.parent.tokens) {
		return g.parent.tokens[at]
	}
	return token{}
}

// cLike has the extensions and names of the languages in which /* starts a comment, and # does not.
var cLike = strings.Fields(`js jsx mjs cjs javascript node ts tsx mts cts typescript jsonc json5 go java kt kts
	kotlin groovy gradle jenkinsfile scala c h cc cpp cs csharp rs rust swift dart php`)

// tokenize returns every group in the code, and its comments.
func tokenize(text, language string) (groups []*group, comments []source.Span) {
	isCLike := slices.Contains(cLike, language)
	current := &group{}
	for at := 0; at < len(text); {
		if end := commentEnd(text, at, language); end > at {
			comments = append(comments, source.Span{Start: at, End: end})
			at = end
			continue
		}
		next := tokenAt(text, at, isCLike)
		isDocstring := len(next.quote) > 1 && current.parent == nil && startsStatement(text, at)
		switch c := text[at]; {
		case c <= ' ' || strings.TrimSpace(next.span.In(text)) == "":
		case c == '\\' && source.LineEnd(text, at) == at+1: // it continues the line, as in a Dockerfile
		case isDocstring:
			comments = append(comments, next.span)
		case strings.IndexByte("([{", c) >= 0:
			next.group = &group{parent: current, index: len(current.tokens)}
			current.tokens = append(current.tokens, next)
			current = next.group
		case strings.IndexByte(")]}", c) >= 0 && current.parent != nil:
			current.parent.tokens[current.index].span.End = next.span.End
			groups = append(groups, current)
			current = current.parent
		default:
			current.tokens = append(current.tokens, next)
		}
		at = next.span.End
	}
	return groups, comments
}

// startsStatement reports whether an offset starts a line that does not continue the one above.
func startsStatement(text string, at int) bool {
	return source.StartsLine(text, at) && !strings.HasSuffix(text[:source.LineStart(text, at)], "\\\n")
}

// commentEnd returns the end of the comment that starts at an offset, or the offset if none does.
func commentEnd(text string, at int, language string) int {
	rest := text[at:]
	if strings.IndexByte("/#<", rest[0]) < 0 {
		return at
	}
	isCLike := slices.Contains(cLike, language)
	opener, closer := "<#", "#>" // as in PowerShell
	if isCLike {
		opener, closer = "/*", "*/"
	}
	switch {
	case at > 0 && strings.IndexByte(" \t\n,;([{", text[at-1]) < 0: // as in a URL or a glob
	case strings.HasSuffix(text[:at], "${"): // a shell's ${#name}
	case strings.HasSuffix(text[:at], "[") && startsClass().MatchString(rest): // as in the regular expression /[/*]/
	case strings.HasPrefix(rest, "//") && strings.HasPrefix(language, "py"): // there it is division
	case strings.HasPrefix(rest, "//"), rest[0] == '#' && !isCLike:
		return source.LineEnd(text, at)
	case strings.HasPrefix(rest, opener):
		_, after, _ := strings.Cut(rest[len(opener):], closer)
		return len(text) - len(after)
	}
	return at
}

// startsClass matches from the /* in a character class of signs, such as [/*+-], to its bracket.
var startsClass = lazy.Pattern(`^/\*[-+*/\\%^?.]*\]`)

func tokenAt(text string, at int, isCLike bool) token {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`, "`"} {
		if strings.HasPrefix(text[at:], quote) {
			return stringAt(text, at, quote, len(quote) > 1 || quote == "`" && isCLike)
		}
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	end := at + size
	for startsWord(text[at:]) && startsWord(text[end:]) {
		end++
	}
	return token{span: source.Span{Start: at, End: end}}
}

// stringAt ends a string that is never closed with its line, so that an apostrophe does not hide the rest of the file.
func stringAt(text string, at int, quote string, isMultiline bool) token {
	end := at + len(quote)
	for ; end < len(text) && (isMultiline || text[end] != '\n'); end++ {
		if strings.HasPrefix(text[end:], quote) {
			return token{span: source.Span{Start: at, End: end + len(quote)}, quote: quote}
		}
		if text[end] == '\\' {
			end++
		}
	}
	return token{span: source.Span{Start: at, End: min(end, len(text))}}
}
