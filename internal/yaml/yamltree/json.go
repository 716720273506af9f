package yamltree

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// ParseJSON reads strict JSON into the same tree as Parse. Of equal keys the last wins, as in Python.
func ParseJSON(text string) *Document {
	doc := &Document{Source: text}
	body := strings.TrimPrefix(text, source.BOM)
	start := len(text) - len(body)
	_, isWide := wideEncoding(text)
	if isWide || len(text) > MaxBytes || !utf8.ValidString(text) || strings.Trim(body, jsonSpace) == "" {
		doc.Problems = parse(text).Problems // the same for both formats
		return doc
	}
	if invalid, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(body), new(json.RawMessage))); ok {
		doc.Problems = []Problem{{Syntax, invalidJSON(text, start+int(invalid.Offset), invalid.Error())}}
		return doc
	}
	r := jsonReader{builder{cursor: cursor{text: text, at: start}}, json.NewDecoder(strings.NewReader(body)), start}
	r.decoder.UseNumber()
	doc.Root = r.value(1)
	doc.Problems = r.problems
	doc.HasRepeats = r.hasRepeats
	if r.limit != nil {
		doc.Root = nil
		doc.Problems = []Problem{*r.limit}
	}
	return doc
}

// invalidJSON words the error of a parser that stopped after reading up to end.
func invalidJSON(text string, end int, cause string) source.Problem {
	problem := source.Problem{
		Span: source.At(end), Cause: "Invalid JSON: " + cause, Help: "Close each open quote, bracket and brace",
	}
	// The parser names the first byte of the character, which is right only for ASCII.
	if rest, found := strings.CutPrefix(cause, "invalid character "); found {
		r, size := utf8.DecodeRuneInString(text[end-1:])
		_, context, _ := strings.Cut(rest[1:], "' ")
		problem.Span = source.Span{Start: end - 1, End: end - 1 + size}
		problem.Subject = string(r)
		problem.Cause = "Invalid JSON: invalid character " + message.Quote(problem.Subject) + " " + context
		problem.Help = "JSON has no comments, trailing commas or leading zeros, " +
			"and needs double quotes around keys and text"
	}
	return problem
}

const jsonSpace = " \t\r\n"

// jsonReader builds the tree of a text that is known to be valid.
type jsonReader struct {
	builder
	decoder *json.Decoder
	start   int // of what the decoder reads
}

func (r *jsonReader) token() (json.Token, source.Span) {
	r.at = source.Skip(r.text, r.at, jsonSpace+",:")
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
