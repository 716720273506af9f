package rules

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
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

// is reports whether the mention has one of the forms.
func (m mention) is(forms ...mentionForm) bool { return slices.Contains(forms, m.form) }

// isPlaceholder reports whether the mention is written as a template's placeholder is.
func (m mention) isPlaceholder() bool {
	return m.form == bare || m.form == braced && loader.IsVariableName(m.body)
}

// These return the mention as it is written, and the value's text on each side of it.
func (m mention) text() string   { return m.span.In(m.in.Text) }
func (m mention) before() string { return m.in.Text[:m.span.Start] }
func (m mention) after() string  { return m.in.Text[m.span.End:] }

// inCode reports whether the mention is in a Markdown code span or fenced block.
func (m mention) inCode() bool { return m.in.InCode(m.span.Start) }

// mentionForm is the way in which a mention is written.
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

// mayMention is a quick test for a text that has a mention.
func mayMention(text string) bool {
	return strings.IndexByte(text, '$') >= 0 || strings.IndexByte(text, '{') >= 0
}

// mentions yields the mentions in a value. A $$ starts none, except directly before a brace.
func mentions(v *loader.Value) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for at := 0; at < len(v.Text); at++ {
			if c := v.Text[at]; c != '$' && c != '{' {
				continue
			}
			if m, found := mentionAt(v, at); found {
				if !yield(m) {
					return
				}
				at = m.span.End - 1
			} else if startsWith(v.Text[at:], "$$") {
				at++
			}
		}
	}
}

// mentionAt returns the mention that starts at a "$" or a "{" of the value, if there is one.
func mentionAt(v *loader.Value, at int) (mention, bool) {
	rest := v.Text[at:min(at+maxMention, len(v.Text))]
	written := func(form mentionForm, open, body, close string) mention {
		start := at + len(open)
		end := start + len(body)
		return mention{in: v, form: form, span: between(at, end+len(close)), body: body, bodySpan: between(start, end)}
	}
	enclosed := func(form mentionForm, open, close string) (mention, bool) {
		body, _, closed := strings.Cut(rest[len(open):], close)
		return written(form, open, body, close), closed && body != "" && !strings.ContainsAny(body, "{\n")
	}
	switch {
	case startsWith(rest, "$${"):
		return enclosed(escaped, "$${", "}")
	case startsWith(rest, "{%"):
		return enclosed(statement, "{%", "%}")
	case startsWith(rest, "{{#"):
		return enclosed(statement, "{{#", "}}")
	case startsWith(rest, "${{"):
		return enclosed(mustache, "${{", "}}")
	case startsWith(rest, "{{"):
		return enclosed(mustache, "{{", "}}")
	case startsWith(rest, "${"):
		if m, closed := enclosed(braced, "${", "}"); closed {
			return m, true
		}
		name, _ := cutName(rest[len("${"):])
		return written(unclosed, "${", name, ""), name != ""
	case startsWith(rest, "{"):
		m, closed := enclosed(single, "{", "}")
		return m, closed && loader.IsVariableName(strings.ReplaceAll(strings.TrimSpace(m.body), "-", "_"))
	}
	body := rest[len("$"):]
	if end := strings.IndexFunc(body, func(r rune) bool { return r != '-' && separatesWords(r) }); end >= 0 {
		body = body[:end]
	}
	if name, suffix := cutName(body); name != "" && strings.IndexFunc(suffix, isUnspaced) == 0 {
		body = name
	}
	return written(bare, "$", body, ""), body != ""
}

// isUnspaced reports whether a letter is of a script that needs no space between a name and the next word.
func isUnspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai)
}

// brokenNames returns the words in arguments that do not load because of another mistake.
// A placeholder that uses one of them is not a second mistake.
func brokenNames(p *lint.Pass) map[string]bool {
	names := map[string]bool{}
	add := func(root *yamltree.Node) {
		for node := range root.All() {
			names[node.Text] = true
			names[identifierFor(node.Text)] = true
			for word := range strings.FieldsFuncSeq(node.Text, separatesWords) {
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
			key := guessKey(o, pair).key
			if key == format.Arguments || key == format.ArgumentName || pair.Key.Kind == yamltree.Invalid {
				add(pair.Key)
				add(pair.Value)
			}
		}
	}
	return names
}
