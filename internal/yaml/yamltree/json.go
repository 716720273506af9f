package yamltree

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
)

// ParseJSON reads strict JSON into the same tree as Parse. Of equal keys the last wins, as in Python.
func ParseJSON(text string) *Document {
	doc := &Document{Source: text}
	body := strings.TrimPrefix(text, source.BOM)
	start := len(text) - len(body)
	if _, isWide := wideEncoding(text); isWide || len(text) > MaxBytes || !utf8.ValidString(text) || strings.Trim(body, jsonSpace) == "" {
		doc.Faults = parse(text).Faults // the same for both formats
		return doc
	}
	if invalid, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(body), new(json.RawMessage))); ok {
		doc.Faults = []Fault{{Syntax, source.Problem{
			Span: diagnosis{text: text}.character(start + int(invalid.Offset) - 1), Cause: "Invalid JSON: " + invalid.Error(),
			Help: "JSON has no comments or trailing commas, and needs double quotes around keys and text",
		}}}
		return doc
	}
	r := jsonReader{builder{cursor: cursor{text: text, at: start}}, json.NewDecoder(strings.NewReader(body)), start}
	r.decoder.UseNumber()
	doc.Root = r.value(1)
	doc.Faults = r.faults
	if r.limit != nil {
		doc.Root, doc.Faults = nil, []Fault{*r.limit}
	}
	return doc
}

const jsonSpace = " \t\r\n"

// jsonReader builds the tree of a text that is known to be valid.
type jsonReader struct {
	builder
	decoder *json.Decoder
	start   int // of what the decoder reads
}

func (r *jsonReader) token() (json.Token, source.Span) {
	r.at = len(r.text) - len(strings.TrimLeft(r.text[r.at:], jsonSpace+",:"))
	token, _ := r.decoder.Token()
	return token, r.advance(r.start + int(r.decoder.InputOffset()))
}

func (r *jsonReader) value(depth int) *Node {
	token, span := r.token()
	n := &Node{Span: span, Start: span.Start, Lead: span.Start, Text: span.In(r.text), Kind: Null, InFlow: depth > 1}
	r.count(size{nodes: 1}, span)
	switch token := token.(type) {
	case string:
		n.Kind, n.Style, n.Text = String, DoubleQuoted, token
	case bool:
		n.Kind = Bool
	case json.Number:
		kind := Int
		if strings.ContainsAny(n.Text, ".eE") {
			kind = Float
		}
		r.constructScalar(n, kind, false)
	case json.Delim:
		r.reach(depth, span)
		n.Kind, n.Style, n.Text = Sequence, Flow, ""
		for r.limit == nil && r.decoder.More() {
			if token == '{' {
				n.Pairs = append(n.Pairs, Pair{r.value(depth + 1), r.value(depth + 1)})
			} else {
				n.Items = append(n.Items, r.value(depth+1))
			}
		}
		_, closer := r.token()
		n.Span.End = closer.End
		if token == '{' {
			n.Kind = Mapping
			r.constructMapping(n)
		}
	}
	return n
}
