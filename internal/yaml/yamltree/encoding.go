package yamltree

import (
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
)

// maxControlRuns is how many runs of control characters a text file can have.
// With more, it is binary data.
const maxControlRuns = 100

// checkEncoding finds the bytes that the loader refuses before it parses. It also
// returns text with a letter in place of each, or "" if nothing is worth parsing.
func checkEncoding(text string) (problems []Problem, readable string) {
	if problem, ok := wideEncoding(text); ok {
		return []Problem{{Encoding, problem}}, ""
	}
	var cleaned []byte
	notUTF8 := -1 // the index of the one problem for all bytes that are not UTF-8
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		span := source.Span{Start: at, End: at + size}
		at += size
		isBad := r == utf8.RuneError && size == 1
		switch last := len(problems) - 1; {
		case isBad && notUTF8 >= 0:
			first := &problems[notUTF8]
			first.Related = append(first.Related, source.Related{Span: span, Message: "also not UTF-8"})
		case isBad:
			notUTF8 = len(problems)
			problems = append(problems, Problem{Encoding, badByte(span, text[span.Start])})
		case isPrintable(r):
			continue
		case last >= 0 && last != notUTF8 && problems[last].Span.End == span.Start:
			problems[last].Span.End = span.End
		default:
			problems = append(problems, Problem{Encoding, controlCharacter(span, r)})
		}
		if len(problems) > maxControlRuns || r == 0 && notUTF8 >= 0 {
			return []Problem{{Encoding, binaryData()}}, ""
		}
		if cleaned == nil {
			cleaned = []byte(text)
		}
		copy(cleaned[span.Start:span.End], "xxxx")
	}
	if cleaned == nil {
		return nil, text
	}
	if notUTF8 >= 0 && strings.Contains(text, "\x00") {
		return []Problem{{Encoding, binaryData()}}, ""
	}
	return problems, string(cleaned)
}

// isPlainASCII reports whether text has only printable ASCII, tabs and line breaks.
// Every byte of every file comes here, so it uses a table and not a branch.
func isPlainASCII(text string) bool {
	var isOther byte
	for i := range len(text) {
		isOther |= otherBytes[text[i]]
	}
	return isOther == 0
}

// otherBytes is 0 for printable ASCII, tabs and line breaks.
var otherBytes = func() (table [256]byte) {
	for c := range table {
		if c > '~' || !isPrintable(rune(c)) {
			table[c] = 1
		}
	}
	return table
}()

// isPrintable reports whether YAML allows r to be written as it is.
func isPrintable(r rune) bool {
	switch r {
	case '\t', '\n', '\r', 0x85:
		return true
	case 0xFFFE, 0xFFFF:
		return false
	}
	return ' ' <= r && r <= '~' || r >= 0xA0
}

func badByte(span source.Span, value byte) source.Problem {
	problem := source.Problem{Span: span, Help: "Save it as UTF-8"}
	why := fmt.Sprintf("byte 0x%02X is not a valid character", value)
	if value >= 0xA0 {
		problem.Subject = string(rune(value))
		why = fmt.Sprintf("it looks like Latin-1, where byte 0x%02X is '%s'", value, problem.Subject)
	}
	problem.Cause = "The file is not UTF-8: " + why
	return problem
}

func controlCharacter(span source.Span, r rune) source.Problem {
	return source.Problem{
		Span:  span,
		Cause: fmt.Sprintf("YAML does not allow the control character U+%04X", r),
		Help:  fmt.Sprintf(`Delete it, or write it as \u%04X inside double quotes`, r),
	}
}

func binaryData() source.Problem {
	return source.Problem{
		Cause: "The file holds binary data, not UTF-8 text",
		Help:  "Restore the action's text, or give the file another extension",
	}
}

// wideEncoding recognises UTF-16 and UTF-32, by a byte order mark or the zero bytes of ASCII text.
func wideEncoding(text string) (source.Problem, bool) {
	problem := source.Problem{Help: "Save it as UTF-8"}
	if strings.HasPrefix(text, "\xff\xfe\x00\x00") || strings.HasPrefix(text, "\x00\x00\xfe\xff") {
		problem.Cause = "The file is UTF-32, and the loader reads only UTF-8"
		return problem, true
	}
	var order binary.ByteOrder
	switch {
	case strings.HasPrefix(text, "\xff\xfe") || startsWithWideASCII(text, 0):
		order = binary.LittleEndian
	case strings.HasPrefix(text, "\xfe\xff") || startsWithWideASCII(text, 1):
		order = binary.BigEndian
	default:
		return problem, false
	}
	problem.Cause = "The file is UTF-16, and the loader reads only UTF-8"
	if decoded, ok := decodeUTF16([]byte(text), order); ok {
		whole := source.Edit{Span: source.Span{End: len(text)}, Text: strings.TrimPrefix(decoded, source.BOM)}
		problem.Fixes = []source.Fix{{Title: "Convert the file to UTF-8", Edits: []source.Edit{whole}, Safe: true}}
	}
	return problem, true
}

// startsWithWideASCII reports whether text starts with ASCII in UTF-16. Of each two bytes, low is the character.
func startsWithWideASCII(text string, low int) bool {
	const sample = 8
	if len(text) < sample {
		return false
	}
	for i := 0; i < sample; i += 2 {
		if text[i+1-low] != 0 || !isPlainASCII(text[i+low:i+low+1]) {
			return false
		}
	}
	return true
}

// decodeUTF16 fails where a conversion would lose a byte, or leave a character that YAML refuses.
func decodeUTF16(data []byte, order binary.ByteOrder) (string, bool) {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	decoded := string(utf16.Decode(units))
	lossy := strings.ContainsFunc(decoded, func(r rune) bool { return r == utf8.RuneError || !isPrintable(r) })
	return decoded, len(data)%2 == 0 && !lossy
}
