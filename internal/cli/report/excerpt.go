package report

import (
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// excerpt is a source line as a terminal shows it.
type excerpt struct {
	text          string
	column, width int // of the marked part
}

// cell is one character as a reader sees it.
type cell struct {
	text  string
	end   int // the offset in the file at which the character ends
	width int
}

const (
	ellipsis = "…"
	tabStop  = "    "
)

// newExcerpt shows line in at most room columns, around the marked part.
// It reads only that much of the line, however long the line is.
func newExcerpt(text string, line, marked source.Span, room int) excerpt {
	if whole := line.In(text); len(whole) <= room && message.IsPlain(whole) {
		return excerpt{whole, marked.Start - line.Start, marked.End - marked.Start}
	}
	near := around(text, line, marked.Start, room)
	cells := splitCells(text, near)
	focus := sort.Search(len(cells), func(i int) bool { return cells[i].end > marked.Start })
	from, to := window(cells, focus, room-2) // an ellipsis may go at each end

	var out strings.Builder
	var view excerpt
	if from > 0 || near.Start > line.Start {
		out.WriteString(ellipsis)
		view.column++
	}
	for i := from; i < to; i++ {
		out.WriteString(cells[i].text)
		if i < focus {
			view.column += cells[i].width
		} else if i == focus || cells[i-1].end < marked.End {
			view.width += cells[i].width
		}
	}
	if to < len(cells) || near.End < line.End {
		out.WriteString(ellipsis)
	}
	view.text = out.String()
	return view
}

// around returns enough of line to fill the room, with a margin for characters that take no column.
func around(text string, line source.Span, at, room int) source.Span {
	near := source.At(at)
	runes := room + room/2
	for ; near.End < line.End && runes > 0; runes-- {
		_, size := utf8.DecodeRuneInString(text[near.End:line.End])
		near.End += size
	}
	for runes = max(runes, room/2); near.Start > line.Start && runes > 0; runes-- {
		_, size := utf8.DecodeLastRuneInString(text[line.Start:near.Start])
		near.Start -= size
	}
	return near
}

// window picks the cells to show: some before focus, as many after it as fit, and then more before.
func window(cells []cell, focus, room int) (from, to int) {
	from, to = focus, focus
	used := 0
	growLeft := func(limit int) {
		for ; from > 0 && used+cells[from-1].width <= limit; from-- {
			used += cells[from-1].width
		}
	}
	growLeft(room / 3)
	for ; to < len(cells) && used+cells[to].width <= room; to++ {
		used += cells[to].width
	}
	growLeft(room)
	return from, to
}

// splitCells returns the characters in span.
func splitCells(text string, span source.Span) []cell {
	cells := make([]cell, 0, span.End-span.Start)
	for at := span.Start; at < span.End; at = cells[len(cells)-1].end {
		cells = append(cells, cellAt(text[:span.End], at))
	}
	return cells
}

// cellAt returns the character that starts at an offset, escaped if it is unsafe or invisible.
func cellAt(text string, at int) cell {
	switch c := text[at]; {
	case c == '\t':
		return cell{tabStop, at + 1, len(tabStop)}
	case c == '[' && message.StartsLogCommand(text[:at]):
		return cell{message.EscapedBracket, at + 1, len(message.EscapedBracket)}
	}
	// Latin letters need no table, unless an accent or a joiner follows.
	const firstAccent = 0xCC // the first byte of U+0300
	r, size := utf8.DecodeRuneInString(text[at:])
	end := at + size
	isLatin := ' ' <= r && r <= '~' || 'À' <= r && r <= 'ɏ'
	if isLatin && (end == len(text) || text[end] < firstAccent) {
		return cell{text[at:end], end, 1}
	}
	cluster, _, width, _ := uniseg.FirstGraphemeClusterInString(text[at:], -1)
	// A joiner is drawn with an emoji or a script that needs it. Elsewhere it would be lost to sight.
	hidesJoiner := r <= unicode.MaxLatin1 && strings.ContainsAny(cluster, "\u200c\u200d")
	if message.Escape(cluster) == cluster && !hidesJoiner && width > 0 {
		return cell{cluster, at + len(cluster), width}
	}
	shown := message.Escape(text[at:end])
	if shown == text[at:end] && uniseg.StringWidth(shown) == 0 {
		shown = strings.Trim(strconv.QuoteRuneToASCII(r), "'")
	}
	return cell{shown, end, uniseg.StringWidth(shown)}
}
