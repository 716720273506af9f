// Package yamledit makes the byte edits for a change to a YAML file. It touches only
// what must change, and follows the file's quotes, indentation and line breaks.
//
// A method returns nil where it cannot make the change without harm.
package yamledit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Editor makes edits for one document.
type Editor struct {
	doc     *yamltree.Document
	text    string
	newline string
}

// New returns an Editor for doc.
func New(doc *yamltree.Document) *Editor {
	return &Editor{doc, doc.Source, source.Newline(doc.Source)}
}

// Scalar returns text as YAML that loads as that text, in quotes only if it needs them.
func Scalar(text string, inFlow bool) string {
	switch {
	case isPlain(text, inFlow):
		return text
	case strings.ContainsAny(text, `"\`) && isPrintable(text):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return strconv.Quote(text) // Go's escapes are a subset of YAML's
}

// Literal returns an argument's value as YAML that loads as that value, and is valid in flow style.
func Literal(value any) string {
	switch value := value.(type) {
	case string:
		return Scalar(value, true)
	case []string:
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = Scalar(item, true)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case float64:
		text := python.Str(value)
		if math.IsInf(value, 0) || math.IsNaN(value) {
			return strings.NewReplacer("inf", ".inf", "nan", ".nan").Replace(text)
		}
		if !strings.Contains(text, ".") { // YAML 1.1 reads 1e+16 as text
			return strings.Replace(text, "e", ".0e", 1)
		}
		return text
	}
	return fmt.Sprint(value)
}

func isPrintable(text string) bool {
	const joiners = "\u200c\u200d" // emoji and many scripts are drawn with them
	needsEscape := func(r rune) bool { return !unicode.IsGraphic(r) && !strings.ContainsRune(joiners, r) }
	return !strings.ContainsFunc(text, needsEscape)
}

func isPlain(text string, inFlow bool) bool {
	return yamltree.PlainKind(text) == yamltree.String && isPrintable(text) && staysPlain(text, inFlow)
}

// staysPlain reports whether YAML reads all of text as one plain scalar.
func staysPlain(text string, inFlow bool) bool {
	if text == "" || inFlow && strings.ContainsAny(text, ",?[]{}") {
		return false
	}
	startsBadly := strings.ContainsAny(text[:1], "-?:,[]{}#&*!|>'\"%@` ") || strings.HasPrefix(text, "...")
	endsBadly := strings.HasSuffix(text, " ") || strings.HasSuffix(text, ":")
	isCut := strings.Contains(text, ": ") || strings.Contains(text, ":\n") || strings.Contains(text, " #")
	return !startsBadly && !endsBadly && !isCut
}

// SetYAML replaces a value with YAML, such as true or [a, b].
func (e *Editor) SetYAML(n *yamltree.Node, yaml string) []source.Edit {
	switch {
	case n.Tagged || n.Alias == nil && (n.Style == yamltree.Block || e.HasComment(n.Span)):
		return nil
	case n.IsBlockText() && source.StartsLine(e.text, n.Start):
		return nil // its header may be indented less than other values can be
	case n.Span.Empty():
		if n.Span.Start == 0 || !n.Anchored && !strings.ContainsAny(e.text[n.Span.Start-1:n.Span.Start], ":-") {
			return nil // a key with no colon
		}
		yaml = " " + yaml
	case n.Span.Start > 0 && e.text[n.Span.Start-1] == ':':
		yaml = " " + yaml // as in JSON's "key":"value"
	}
	return []source.Edit{{Span: n.Span, Text: yaml}}
}

// SetText makes a scalar, key or value, say text.
func (e *Editor) SetText(n *yamltree.Node, text string) []source.Edit {
	if n.Alias != nil || n.Text == "" || n.Kind != yamltree.String || n.IsBlockText() {
		return e.SetYAML(n, Scalar(text, n.InFlow))
	}
	return e.Splice(n, 0, len(n.Text), text)
}

// Splice replaces the bytes from start to end of a scalar's Text with text.
func (e *Editor) Splice(n *yamltree.Node, start, end int, text string) []source.Edit {
	if n.Alias != nil || n.Kind != yamltree.String || start > end {
		return nil
	}
	span := e.doc.Locate(n, start, end)
	switch n.Style {
	case yamltree.DoubleQuoted:
		quoted := strconv.Quote(text)
		return []source.Edit{{Span: span, Text: quoted[1 : len(quoted)-1]}}
	case yamltree.SingleQuoted:
		text = strings.ReplaceAll(text, "'", "''")
	case yamltree.Plain:
		if !e.splicesPlainly(n, span, text) {
			return e.requote(n, start, end, text)
		}
	default:
		if strings.TrimSpace(n.Text) == "" || text == "" && e.shiftsFirstLine(n, start, span) {
			return nil
		}
	}
	if !isPrintable(text) {
		return nil
	}
	return []source.Edit{{Span: span, Text: text}}
}

// shiftsFirstLine reports whether deleting span changes the indentation that a block's first line sets.
func (e *Editor) shiftsFirstLine(n *yamltree.Node, start int, span source.Span) bool {
	return strings.TrimLeft(n.Text[:start], "\n") == "" && (span.End == len(e.text) || e.text[span.End] <= ' ')
}

// splicesPlainly reports whether a plain scalar needs no quotes once text replaces span.
// It looks only around the edit, so that many edits to a long text stay cheap. An x stands for the rest.
func (e *Editor) splicesPlainly(n *yamltree.Node, span source.Span, text string) bool {
	const window = 64
	before := e.text[max(n.Span.Start, span.Start-window):span.Start]
	after := e.text[span.End:min(n.Span.End, span.End+window)]
	if span.Start-window > n.Span.Start {
		before = "x" + before
	}
	if span.End+window < n.Span.End {
		after += "x"
	}
	result := strings.ReplaceAll(before+text+after, "\r", "\n")
	isText := yamltree.PlainKind(result) == yamltree.String
	return isText && staysPlain(result, n.InFlow) && !strings.Contains(result, "\n#")
}

// requote rewrites a short plain scalar in quotes, with the change made.
func (e *Editor) requote(n *yamltree.Node, start, end int, text string) []source.Edit {
	const longest = 1024
	if len(n.Text) > longest {
		return nil
	}
	return []source.Edit{{Span: n.Span, Text: Scalar(n.Text[:start]+text+n.Text[end:], n.InFlow)}}
}

// Quote puts quotes around the characters of span. Lines fold in quotes as they do without.
func (e *Editor) Quote(span source.Span) []source.Edit {
	if span.Empty() {
		return nil
	}
	return yamltree.QuoteEdits(e.text, span)
}

// QuoteScalar makes a plain scalar, such as 1.10 or no, the text that it is written as.
func (e *Editor) QuoteScalar(n *yamltree.Node) []source.Edit {
	if n.Alias != nil || n.Tagged || n.Style != yamltree.Plain {
		return nil
	}
	return e.Quote(n.Span)
}

// WrapInList makes a scalar the only item of a list.
func (e *Editor) WrapInList(n *yamltree.Node) []source.Edit {
	item := n.Span.In(e.text)
	if n.Kind == yamltree.String && n.Alias == nil {
		item = Scalar(n.Text, true)
	}
	return e.SetYAML(n, "["+item+"]")
}

// TrailingText returns the comment right after a value, if it looks like more of the value:
// it has no space after its '#'.
func (e *Editor) TrailingText(n *yamltree.Node) (source.Span, bool) {
	comment, ok := e.CommentAfter(n.Span.End)
	if !ok || source.Skip(e.text, n.Span.End, " ") != comment.Start {
		return comment, false
	}
	comment.End = comment.Start + len(yamltree.TextInComment(comment.In(e.text)))
	return comment, !comment.Empty()
}
