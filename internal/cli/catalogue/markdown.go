package catalogue

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
)

// inline returns text on one line, escaped so that it shows as written anywhere, in a table's cell too.
func inline(text string) string { return withoutBrokenLinks(escaped(text)) }

func escaped(text string) string {
	text = message.Printable(strings.Join(strings.Fields(text), " "))
	marker := markerEnd(text)
	var out strings.Builder
	for i, c := range text {
		switch {
		case c == '<': // not every renderer lets a backslash escape these
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case c == '_' && isInsideWord(text, i):
			out.WriteRune(c) // inside a word it means nothing
		case i == marker || strings.ContainsRune("\\`*_[]|~$", c): // "$" starts a formula on GitHub and GitLab
			out.WriteString(`\` + string(c))
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

// GitHub links an address before it reads escapes, so one in the address would show.
var escapedAddress = lazy.Pattern(`(\w://|www\.)\S*[\\&]\S*`)

// withoutBrokenLinks keeps each address that has an escape in it from becoming a link.
func withoutBrokenLinks(markdown string) string {
	return escapedAddress().ReplaceAllStringFunc(markdown, func(address string) string {
		return strings.ReplaceAll(strings.ReplaceAll(address, "://", `\://`), "www.", `www\.`)
	})
}

func isInsideWord(text string, i int) bool {
	return i > 0 && i+1 < len(text) && isAlphanumeric(text[i-1]) && isAlphanumeric(text[i+1])
}

func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// markerEnd returns the offset of the character that could make a line a heading, a list item or a rule, or -1.
func markerEnd(line string) int {
	afterDigits := strings.TrimLeft(line, "0123456789")
	at := len(line) - len(afterDigits)
	switch {
	case afterDigits == "":
		return -1
	case at == 0 && strings.IndexByte("#+-*=:", line[0]) >= 0:
		return 0
	case at > 0 && strings.IndexByte(".)", line[at]) >= 0 && (at+1 == len(line) || line[at+1] == ' '):
		return at
	}
	return -1
}

// paragraphs escapes text of several lines.
// It keeps blank lines, the breaks in fenced code, and the break before a line that looks like a list item.
func paragraphs(text string) string {
	var out strings.Builder
	separator := ""
	inCode := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" {
			separator = "\n\n"
			continue
		}
		isFence := strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
		startsLine := inCode || isFence || markerEnd(line) >= 0
		if separator == "\n" && startsLine {
			separator = "\\\n"
		}
		inCode = inCode != isFence
		out.WriteString(separator + escaped(line))
		separator = "\n"
	}
	return withoutBrokenLinks(strings.TrimSpace(out.String())) // a break after an address is an escape too
}

// anchors counts the headings of a page, to give each the ID that GitHub gives it.
type anchors map[string]int

// link returns a link to the next heading of the page.
func (a anchors) link(heading string) string {
	return "[" + inline(heading) + "](#" + a.next(heading) + ")"
}

// next returns the ID of the next heading of the page.
func (a anchors) next(heading string) string {
	base := strings.Map(func(c rune) rune {
		if c == '-' || c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) {
			return unicode.ToLower(c)
		}
		return -1
	}, heading)
	id := base
	for a[id] > 0 {
		id = base + "-" + strconv.Itoa(a[base])
		a[base]++
	}
	a[id] = 1
	return id
}
