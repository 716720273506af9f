package calls

import (
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

const directive = "actionlint:"

// Comment is a comment that has the word "actionlint:" in it.
type Comment struct {
	// Span includes the "#", or the "<!--" and "-->". Body is what is inside those.
	Span, Body source.Span
	// Covers is where an ignore[rule] in the comment applies. A finding that starts at its End is covered too.
	Covers source.Span
}

// comment adds the comment at a span of the excerpt, if it may be an ignore comment.
func (f *finder) comment(in excerpt, span source.Span) {
	text := span.In(in.text)
	if !strings.Contains(text, directive) {
		return
	}
	body := source.Span{Start: span.Start + len("#"), End: span.End}
	if strings.HasPrefix(text, "<!--") {
		body = source.Span{Start: span.Start + len("<!--"), End: span.End - len("-->")}
	}
	f.Comments = append(f.Comments, Comment{Span: in.locate(span), Body: in.locate(body)})
}

// placeComments works out what each comment covers: its own line if there is code on it, and
// otherwise the next line that is not a comment. To that it adds each block that starts on the
// line, and each call that touches it.
func (f *finder) placeComments() {
	slices.SortFunc(f.Comments, func(a, b Comment) int { return a.Span.Start - b.Span.Start })
	slices.SortFunc(f.blocks, func(a, b source.Span) int { return a.Start - b.Start })
	reach := make([]int, len(f.Calls)+1) // reach[i] is the furthest end of the first i calls
	for i, call := range f.Calls {
		reach[i+1] = max(reach[i], call.Span.End)
	}
	var line, covered source.Span
	for i := range f.Comments {
		comment := &f.Comments[i]
		if comment.Span.Start >= line.End { // otherwise it is on or above the line of the last one
			line = f.lineFor(comment.Span)
			covered = line
			for _, block := range f.blocks[f.firstBlockFrom(line.Start):f.firstBlockFrom(line.End)] {
				covered.End = max(covered.End, block.End)
			}
			first := sort.SearchInts(reach[1:], line.Start+1)
			if last := sort.Search(len(f.Calls), func(i int) bool { return f.Calls[i].Span.Start > line.End }); first < last {
				covered = source.Span{Start: min(covered.Start, f.Calls[first].Span.Start), End: max(covered.End, reach[last])}
			}
		}
		comment.Covers = source.Span{Start: min(covered.Start, comment.Span.Start), End: covered.End}
	}
}

func (f *finder) firstBlockFrom(offset int) int {
	return sort.Search(len(f.blocks), func(i int) bool { return f.blocks[i].Start >= offset })
}

// lineFor returns the line that a comment is about.
func (f *finder) lineFor(comment source.Span) source.Span {
	const margin = " \t@>" // with make's "@", and Markdown's block quotes
	text := f.text
	start, end := source.LineStart(text, comment.Start), source.LineEnd(text, comment.End)
	if strings.Trim(text[start:comment.Start], margin) != "" || strings.TrimSpace(text[comment.End:end]) != "" {
		return source.Span{Start: start, End: end}
	}
	isHTML := text[comment.Start] == '<' // formatters put a blank line after one
	for {
		start = source.NextLine(text, end)
		end = source.LineEnd(text, start)
		content := strings.Trim(text[start:end], margin)
		isSkipped := strings.HasPrefix(content, "#")
		if isHTML {
			isSkipped = content == "" || strings.HasPrefix(content, "<!--") && strings.HasSuffix(content, "-->")
		}
		if !isSkipped || end == len(text) {
			return source.Span{Start: start, End: end}
		}
	}
}
