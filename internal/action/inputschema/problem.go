package inputschema

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// QuoteTitle is the title of each fix that only adds quotes.
const QuoteTitle = "Put it in quotes"

// fix returns one unsafe fix. A schema that is read only for validation has no editor, and gets none.
func (r *reader) fix(title string, edits func(*yamledit.Editor) []source.Edit) []source.Fix {
	if r.editor == nil {
		return nil
	}
	return []source.Fix{{Title: title, Edits: edits(r.editor)}}
}

func (r *reader) respell(node *yamltree.Node, text string) []source.Fix {
	return r.fix("Change to "+message.Quote(text), func(e *yamledit.Editor) []source.Edit {
		return e.SetText(node, text)
	})
}

func (r *reader) rewrite(node *yamltree.Node, yaml string) []source.Fix {
	return r.fix("Change to "+message.Brief(yaml), func(e *yamledit.Editor) []source.Edit {
		return e.SetYAML(node, yaml)
	})
}

// InOrder sorts problems by place, and keeps one of those that were met several times.
func InOrder(problems []source.Problem) []source.Problem {
	compare := func(a, b source.Problem) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, strings.Compare(a.Cause, b.Cause))
	}
	slices.SortStableFunc(problems, func(a, b source.Problem) int {
		return cmp.Or(compare(a, b), strings.Compare(a.Help, b.Help))
	})
	return slices.CompactFunc(problems, func(a, b source.Problem) bool { return compare(a, b) == 0 })
}

// Describe says what YAML read a node as.
func Describe(node *yamltree.Node) string {
	switch node.Kind {
	case yamltree.String:
		return "the text " + message.Quote(node.Text)
	case yamltree.Int, yamltree.Float:
		return "the number " + message.Brief(node.Text)
	case yamltree.Bool:
		return "the boolean " + strconv.FormatBool(node.Bool())
	}
	return node.Kind.String()
}

// FewChoices is how many choices a message lists.
const FewChoices = 8

// Show writes a value of a schema for a message.
func Show(data any) string {
	if text, ok := data.(string); ok {
		return message.Quote(text)
	}
	written, _ := json.Marshal(data)
	return message.Brief(string(written))
}
