package inputschema

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A Problem is one fault of a schema, or of a value that is held against one.
type Problem struct {
	Span source.Span
	// Cause says what is wrong, and Help how to mend it. Each is a sentence with no full stop.
	Cause, Help string
	// Fix is nil unless the mend is evident. It is a guess at what the author meant.
	Fix *Fix
	// TimedOut says that a pattern ran out of time, so the value may yet be right.
	TimedOut bool
}

// A Fix changes one key or value.
type Fix struct {
	Title  string
	Node   *yamltree.Node
	Change Change
	Text   string
}

// Change says what a Fix does to its node.
type Change uint8

// The changes.
const (
	SetText      Change = iota // make it say Text
	SetYAML                    // replace it with Text, which is YAML
	WrapInList                 // put brackets around it
	QuoteComment               // make the comment after an empty value its text
)

func respell(node *yamltree.Node, text string) *Fix {
	return &Fix{"Change to " + message.Quote(text), node, SetText, text}
}

func rewrite(node *yamltree.Node, yaml string) *Fix {
	return &Fix{"Change to " + message.Brief(yaml), node, SetYAML, yaml}
}

// inOrder sorts problems by place, and keeps one of those that were met several times.
func inOrder(problems []Problem) []Problem {
	compare := func(a, b Problem) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, strings.Compare(a.Cause, b.Cause))
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return cmp.Or(compare(a, b), strings.Compare(a.Help, b.Help)) })
	return slices.CompactFunc(problems, func(a, b Problem) bool { return compare(a, b) == 0 })
}

// valueSpan is what to underline for a fault of a value: where nothing is written, its dash or its key.
func valueSpan(key, value *yamltree.Node) source.Span {
	switch {
	case value.Span.Empty() && value.Lead < value.Span.End:
		return source.Span{Start: value.Lead, End: value.Span.End}
	case value.Span.Empty() && key != nil:
		return key.Span
	}
	return value.Span
}

// describe says what YAML read a node as.
func describe(node *yamltree.Node) string {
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

// fewChoices is how many choices a message lists.
const fewChoices = 8

func quoteEach(words []string) []string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = message.Quote(word)
	}
	return quoted
}

// show writes a value from toData for a message.
func show(data any) string {
	if text, ok := data.(string); ok {
		return message.Quote(text)
	}
	written, _ := json.Marshal(data)
	return message.Brief(string(written))
}

func lowerFirst(sentence string) string {
	if sentence == "" || strings.HasPrefix(sentence, "Python") || strings.HasPrefix(sentence, "YAML") || strings.HasPrefix(sentence, "JSON") {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}
