package source

import "strings"

// A line ends at LF, CRLF or a lone CR, as in an editor.

// TextStart returns the offset after a text's BOM, or 0 if it has none.
func TextStart(text string) int { return len(text) - len(strings.TrimPrefix(text, BOM)) }

// LineStart returns the offset at which the line that holds offset begins, after any BOM.
func LineStart(text string, offset int) int {
	for i := offset; i > 0; i-- {
		if text[i-1] == '\n' || text[i-1] == '\r' {
			return i
		}
	}
	if offset >= len(BOM) && strings.HasPrefix(text, BOM) {
		return len(BOM)
	}
	return 0
}

// LineEnd returns the offset of the first line break at or after offset, or the end of text.
func LineEnd(text string, offset int) int {
	for offset < len(text) && text[offset] != '\n' && text[offset] != '\r' {
		offset++
	}
	return offset
}

// NextLine returns the offset of the line after the one that holds offset, or the end of text.
func NextLine(text string, offset int) int {
	end := LineEnd(text, offset)
	if strings.HasPrefix(text[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(text))
}

// Column counts the bytes before offset in its line.
func Column(text string, offset int) int { return offset - LineStart(text, offset) }

// StartsLine reports whether only spaces and tabs stand before offset on its line.
func StartsLine(text string, offset int) bool {
	before := strings.TrimRight(text[:offset], " \t")
	return before == "" || before == BOM || before[len(before)-1] == '\n' || before[len(before)-1] == '\r'
}

// Newline returns the line break that text uses.
func Newline(text string) string {
	if end := LineEnd(text, 0); end < len(text) {
		return text[end:NextLine(text, end)]
	}
	return "\n"
}
