package cli

import (
	"strings"

	"github.com/rivo/uniseg"
)

// table lines cells up by their width on a terminal, which text/tabwriter does not know.
func table(rows [][]string, prefix string) string {
	const widestPadding = 100 // one long cell must not stretch every row
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(uniseg.StringWidth(cell), widestPadding))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		line := prefix
		for i, cell := range row {
			line += cell + strings.Repeat(" ", max(widths[i]-uniseg.StringWidth(cell), 0)+2)
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String()
}

// shorten cuts text to a width on a terminal.
func shorten(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	end := 0
	used := 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		used += clusters.Width()
		if used >= width {
			break
		}
		_, end = clusters.Positions()
	}
	return text[:end] + "…"
}
