package lsp

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cleveragents/actionlint/internal/source"
)

// minimalEdits returns small edits that turn before into after, so that the editor keeps its cursor, marks and folds.
func minimalEdits(before, after string) (edits []source.Edit) {
	if before == after {
		return nil
	}
	for _, hunk := range udiff.Lines(before, after) {
		old := before[hunk.Start:hunk.End]
		was := slices.Collect(strings.Lines(old))
		is := slices.Collect(strings.Lines(hunk.New))
		if len(was) != len(is) { // the lines cannot be paired
			edits = append(edits, differingPart(hunk.Start, old, hunk.New))
			continue
		}
		offset := hunk.Start
		for i := range was {
			if was[i] != is[i] {
				edits = append(edits, differingPart(offset, was[i], is[i]))
			}
			offset += len(was[i])
		}
	}
	return edits
}

// differingPart returns the edit that turns was into is, leaving out their common prefix and suffix.
func differingPart(offset int, was, is string) source.Edit {
	head := source.SharedPrefix(was, is)
	for !hasPosition(was, head) || !hasPosition(is, head) {
		head--
	}
	tail := source.SharedSuffix(was[head:], is[head:])
	for !hasPosition(was, len(was)-tail) || !hasPosition(is, len(is)-tail) {
		tail--
	}
	span := source.Span{Start: offset + head, End: offset + len(was) - tail}
	return source.Edit{Span: span, Text: is[head : len(is)-tail]}
}

// hasPosition reports whether the protocol can address offset. It cannot inside a character or a CRLF.
func hasPosition(text string, offset int) bool {
	return offset == 0 || offset == len(text) || utf8.RuneStart(text[offset]) && text[offset-1:offset+1] != "\r\n"
}
