// Package source has the byte spans and edits that everything else speaks in,
// and turns offsets into lines and columns at the edge.
package source

import (
	"cmp"
	"slices"
	"strings"
)

// BOM is the UTF-8 byte order mark.
const BOM = "\uFEFF"

// Span is a range of bytes in a file. End is exclusive.
type Span struct{ Start, End int }

// At returns the empty span at offset.
func At(offset int) Span { return Span{offset, offset} }

// Empty reports whether s covers no byte.
func (s Span) Empty() bool { return s.Start == s.End }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// In returns the part of text that s covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Edit replaces a span with new text.
type Edit struct {
	Span Span
	Text string
}

// Insert returns the edit that puts text at offset.
func Insert(offset int, text string) Edit { return Edit{At(offset), text} }

// Apply returns text with the edits made. The edits must not overlap.
func Apply(text string, edits []Edit) string {
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for _, edit := range Sorted(edits) {
		out.WriteString(text[done:edit.Span.Start])
		out.WriteString(edit.Text)
		done = edit.Span.End
	}
	out.WriteString(text[done:])
	return out.String()
}

// Sorted returns the edits in file order. Insertions at one offset keep their order.
func Sorted(edits []Edit) []Edit {
	return slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
}

// Overlap reports whether any two edits overlap. They must be [Sorted].
func Overlap(sorted []Edit) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Span.Start < sorted[i-1].Span.End {
			return true
		}
	}
	return false
}
