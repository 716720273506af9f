package ide

import (
	"cmp"
	"strings"

	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// style is how a file indents, in columns.
type style struct {
	indent     int // from a key to the keys of its value
	listIndent int // from a key to the dashes of its value
	dashWidth  int // from a dash to its item
}

// styleOf infers the style from the first mapping, list and block text in the file.
func styleOf(root *sketch.Node) style {
	found := style{listIndent: -1, dashWidth: len("- ")} // 0 is a real listIndent
	textIndent := 0
	for _, key := range root.Each(sketch.Key) {
		if len(key.Children) == 0 || key.Children[0].InFlow {
			continue
		}
		switch first := key.Children[0]; {
		case first.Kind != sketch.Item && !first.AfterColon:
			found.indent = cmp.Or(found.indent, first.Column-key.Column)
		case first.Kind == sketch.Item && found.listIndent < 0:
			found.listIndent = first.Column - key.Column
			found.dashWidth = dashWidth(first)
		case first.Block:
			_, body, _ := strings.Cut(first.Text, "\n")
			textIndent = cmp.Or(textIndent, max(len(body)-len(strings.TrimLeft(body, " "))-key.Column, 0))
		}
	}
	found.indent = cmp.Or(found.indent, max(found.listIndent, 0), textIndent, 2)
	if found.listIndent < 0 {
		found.listIndent = found.indent
	}
	return found
}

func dashWidth(item *sketch.Node) int {
	if len(item.Children) == 0 || item.Children[0].InFlow {
		return len("- ")
	}
	return max(item.Children[0].Column-item.Column, len("- "))
}

// key and item return what precedes a nested key and a list item, relative to the parent key.
func (s style) key() string  { return spaces(s.indent) }
func (s style) item() string { return spaces(s.listIndent) + s.dash() }

func (s style) dash() string { return "-" + spaces(s.dashWidth-1) }

func spaces(count int) string { return strings.Repeat(" ", max(count, 0)) }
