package calls

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
)

const directive = "actionlint:"

// Comment is a comment that has the word "actionlint:" in it.
type Comment struct {
	// Span includes the comment's marks, such as "#", or "<!--" and "-->". Body is what is inside those.
	Span, Body source.Span
	// Covers is where an ignore[rule] in the comment applies. A finding that starts at its End is covered too.
	Covers source.Span
}

// commentMarks has what opens and closes each kind of comment.
var commentMarks = [][2]string{{"#", ""}, {"//", ""}, {"/*", "*/"}, {"<#", "#>"}, {"<!--", "-->"}}

// comment takes a span of the excerpt for a comment, and keeps it if it may be an ignore comment.
func (f *finder) comment(in excerpt, span source.Span) {
	f.mark(in.locate(span), nil)
	text := span.In(in.text)
	if !strings.Contains(text, directive) {
		return
	}
	for _, marks := range commentMarks {
		if inside, found := strings.CutPrefix(text, marks[0]); found {
			body := source.At(span.Start + len(marks[0]))
			body.End += len(strings.TrimSuffix(inside, marks[1]))
			f.Comments = append(f.Comments, Comment{Span: in.locate(span), Body: in.locate(body)})
		}
	}
}

// placeComments works out what each comment covers: its own line if there is code on it, and
// otherwise the next line that is not a comment. To that it adds each block that starts on the
// line, and each call that touches it. A formatter that wraps a block leaves its comment at the
// end, so one that follows a closing bracket or word covers the block that it closes.
func (f *finder) placeComments() {
	if len(f.Comments) == 0 {
		return
	}
	order.By(f.Comments, func(c Comment) int { return c.Span.Start })
	order.By(f.blocks, func(s source.Span) int { return s.Start })
	reach := make([]int, len(f.Calls)+1) // reach[i] is the furthest end of the first i calls
	for i, call := range f.Calls {
		reach[i+1] = max(reach[i], call.Span.End)
	}
	byEnd := slices.Clone(f.blocks)
	slices.SortFunc(byEnd, func(a, b source.Span) int { return cmp.Or(a.End-b.End, b.Start-a.Start) }) // inner first
	var line, covered source.Span
	for i := range f.Comments {
		comment := &f.Comments[i]
		if comment.Span.Start >= line.End { // otherwise it is on or above the line of the last one
			line = f.lineFor(comment.Span)
			covered = line
			for _, block := range f.blocks[f.firstBlockFrom(line.Start):f.firstBlockFrom(line.End)] {
				covered.End = max(covered.End, block.End)
			}
			if closesBlock().MatchString(line.In(f.text)) {
				covered.Start = startOfEnded(byEnd, source.Span{Start: line.Start, End: comment.Span.Start})
			}
			first := sort.SearchInts(reach[1:], line.Start+1)
			last := sort.Search(len(f.Calls), func(i int) bool { return f.Calls[i].Span.Start > line.End })
			if first < last {
				covered.Start = min(covered.Start, f.Calls[first].Span.Start)
				covered.End = max(covered.End, reach[last])
			}
		}
		comment.Covers = source.Span{Start: min(covered.Start, comment.Span.Start), End: covered.End}
	}
}

var closesBlock = lazy.Pattern(`^[ \t]*(?:[)\]}]|(?:fi|done|esac)\b)`)

// startOfEnded returns the start of the first of the blocks that ends in some code, or else that of the code.
func startOfEnded(byEnd []source.Span, code source.Span) int {
	first := sort.Search(len(byEnd), func(i int) bool { return byEnd[i].End > code.Start })
	if first < len(byEnd) && byEnd[first].End <= code.End {
		return byEnd[first].Start
	}
	return code.Start
}

func (f *finder) firstBlockFrom(offset int) int {
	return sort.Search(len(f.blocks), func(i int) bool { return f.blocks[i].Start >= offset })
}

// lineFor returns the line that a comment is about.
func (f *finder) lineFor(comment source.Span) source.Span {
	const margin = " \t@>" // with make's "@", and Markdown's block quotes
	text := f.text
	start := source.LineStart(text, comment.Start)
	end := source.LineEnd(text, comment.End)
	if strings.Trim(text[start:comment.Start], margin) != "" || strings.TrimSpace(text[comment.End:end]) != "" {
		return source.Span{Start: start, End: end}
	}
	isHTML := text[comment.Start] == '<' // formatters put a blank line after one
	for {
		start = source.NextLine(text, end)
		end = source.LineEnd(text, start)
		content := strings.Trim(text[start:end], margin)
		isSkipped := strings.HasPrefix(content, "#") || strings.HasPrefix(content, "//")
		if isHTML {
			isSkipped = content == "" || strings.HasPrefix(content, "<!--") && strings.HasSuffix(content, "-->")
		}
		if !isSkipped || end == len(text) {
			return source.Span{Start: start, End: end}
		}
	}
}
