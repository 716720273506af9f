package lsp_test

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

// This file is the client's side of positions and edits. It shares no code with the server's.

type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string
	Range span
}

type textEdit struct {
	Range   span
	NewText string
}

var lineBreak = regexp.MustCompile(`\r\n|\r|\n`)

func units(text string) []uint16 { return utf16.Encode([]rune(text)) }

// cutLine returns the first line, and the offset of the next or -1.
func cutLine(text string) (line string, next int) {
	end := strings.IndexAny(text, "\r\n")
	switch {
	case end < 0:
		return text, -1
	case strings.HasPrefix(text[end:], "\r\n"):
		return text[:end], end + 2
	}
	return text[:end], end + 1
}

// endOf returns the position after text.
func endOf(text string) position {
	breaks := strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
	return position{breaks, len(units(text[strings.LastIndexAny(text, "\r\n")+1:]))}
}

// offsetIn clamps a position to its line and to the text, and says whether it had no need to.
func offsetIn(text string, at position) (offset int, exact bool) {
	line, next := cutLine(text)
	for range at.Line {
		if next < 0 {
			return len(text), false
		}
		offset += next
		line, next = cutLine(text[offset:])
	}
	left := at.Character
	for i, r := range line {
		if left < utf16.RuneLen(r) {
			return offset + i, left == 0
		}
		left -= utf16.RuneLen(r)
	}
	return offset + len(line), left == 0
}

// bounds fails the test unless the server's range is one that the text has.
func bounds(t *testing.T, text string, r span) (start, end int) {
	t.Helper()
	start, startExists := offsetIn(text, r.Start)
	end, endExists := offsetIn(text, r.End)
	if !startExists || !endExists || start > end {
		t.Fatalf("there is no range %v in %q", r, text)
	}
	return start, end
}

func applyEdits(t *testing.T, text string, edits []textEdit) string {
	t.Helper()
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b textEdit) int {
		return cmp.Or(a.Range.Start.Line-b.Range.Start.Line, a.Range.Start.Character-b.Range.Start.Character)
	})
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		start, end := bounds(t, text, edit.Range)
		if start < done {
			t.Fatalf("edits overlap: %v", edits)
		}
		out.WriteString(text[done:start] + edit.NewText)
		done = end
	}
	return out.String() + text[done:]
}

// cutCursor takes the mark ‸ out of text.
func cutCursor(marked string) (text string, cursor position) {
	before, after, _ := strings.Cut(marked, "‸")
	return before + after, endOf(before)
}

var snippetPart = regexp.MustCompile(`\\[$\\}]|\$\{\d+:[^}$]*\}|\$\{?\w+`)

// expandSnippet does as an editor does: stops become their defaults, a variable that it does not know
// becomes nothing, and each further line gets the file's line break and the first line's indentation.
func expandSnippet(snippet, before, newline string) string {
	text := snippetPart.ReplaceAllStringFunc(snippet, func(part string) string {
		if part[0] == '\\' {
			return part[1:]
		}
		_, fallback, _ := strings.Cut(strings.TrimSuffix(part, "}"), ":")
		return fallback
	})
	line := before[strings.LastIndexAny(before, "\r\n")+1:]
	return strings.ReplaceAll(text, "\n", newline+line[:len(line)-len(strings.TrimLeft(line, " \t"))])
}
