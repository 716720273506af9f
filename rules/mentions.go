package rules

import (
	"iter"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// mention is text that looks like a placeholder, whether or not it is one.
type mention struct {
	in       *loader.Value
	form     mentionForm
	span     source.Span // in the value's Text
	body     string      // what stands for the name
	bodySpan source.Span
}

type mentionForm uint8

const (
	bare      mentionForm = iota // $body, where the body may have hyphens
	braced                       // ${body}
	mustache                     // {{ body }} or ${{ body }}
	unclosed                     // ${body with no brace after it
	single                       // {body}
	statement                    // {% body %} or {{#body}}
	escaped                      // $${body}
)

// maxMention bounds the search for a closing brace.
const maxMention = 256

// mentions yields the mentions in a value. A $$ starts none, except directly before a brace.
func mentions(v *loader.Value) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for at := 0; ; {
			for at < len(v.Text) && v.Text[at] != '$' && v.Text[at] != '{' {
				at++
			}
			if at == len(v.Text) {
				return
			}
			switch m, ok := mentionAt(v, at); {
			case !ok && strings.HasPrefix(v.Text[at:], "$$"):
				at += len("$$")
			case !ok:
				at++
			case !yield(m):
				return
			default:
				at = m.span.End
			}
		}
	}
}

func mentionAt(v *loader.Value, at int) (mention, bool) {
	rest := v.Text[at:min(at+maxMention, len(v.Text))]
	found := func(form mentionForm, open, close string) (mention, bool) {
		body, _, closed := strings.Cut(rest[len(open):], close)
		start := at + len(open)
		return mention{
			in: v, form: form, body: body, bodySpan: source.Span{Start: start, End: start + len(body)},
			span: source.Span{Start: at, End: start + len(body) + len(close)},
		}, closed && body != "" && !strings.ContainsAny(body, "{\n")
	}
	switch {
	case strings.HasPrefix(rest, "$$"):
		if !strings.HasPrefix(rest, "$${") {
			return mention{}, false
		}
		return found(escaped, "$${", "}")
	case strings.HasPrefix(rest, "{%"):
		return found(statement, "{%", "%}")
	case strings.HasPrefix(rest, "{{#"):
		return found(statement, "{{#", "}}")
	case strings.HasPrefix(rest, "${{"):
		return found(mustache, "${{", "}}")
	case strings.HasPrefix(rest, "{{"):
		return found(mustache, "{{", "}}")
	case strings.HasPrefix(rest, "${"):
		if m, closed := found(braced, "${", "}"); closed {
			return m, true
		}
		name := rest[len("${"):][:loader.NameLength(rest[len("${"):])]
		return mention{in: v, form: unclosed, body: name, span: source.Span{Start: at, End: at + len("${") + len(name)}}, name != ""
	case rest[0] == '{':
		m, closed := found(single, "{", "}")
		return m, closed && loader.IsVariableName(strings.ReplaceAll(strings.TrimSpace(m.body), "-", "_"))
	}
	body := rest[1:]
	if end := strings.IndexFunc(body, func(r rune) bool { return r != '-' && !python.IsIdentifierPart(r) }); end >= 0 {
		body = body[:end]
	}
	span := source.Span{Start: at, End: at + 1 + len(body)}
	return mention{in: v, form: bare, span: span, body: body, bodySpan: source.Span{Start: at + 1, End: span.End}}, body != ""
}

// brokenNames returns the words in arguments that do not load because of another mistake.
// A placeholder that uses one of them is not a second mistake.
func brokenNames(p *lint.Pass) map[string]bool {
	names := map[string]bool{}
	add := func(root *yamltree.Node) {
		for node := range root.All() {
			names[identifierFor(node.Text)], names[node.Text] = true, true
			for word := range strings.FieldsFuncSeq(node.Text, func(r rune) bool { return !python.IsIdentifierPart(r) }) {
				names[word] = true
			}
		}
	}
	for _, v := range p.Values {
		if !v.Loads() && (v.Key == format.Arguments || v.Key == format.ArgumentName) {
			add(v.Node)
		}
	}
	for o := range p.Objects() {
		for _, pair := range o.Node.Pairs {
			if isFalselyIndented(pair.Key) {
				add(pair.Value)
			}
		}
		for _, pair := range o.Unknown {
			if key := guessKey(o, pair).key; key == format.Arguments || key == format.ArgumentName || pair.Key.Kind == yamltree.Invalid {
				add(pair.Key)
				add(pair.Value)
			}
		}
	}
	return names
}
