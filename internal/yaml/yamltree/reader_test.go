package yamltree

import (
	"strings"
	"testing"
)

func TestManyGluedColonsAreReadInAFewPasses(t *testing.T) {
	const lines = "- {a:[1], \"b\":[2], c:{d:[x]}}\n- text with {a:[1]}\n- 'or:[this]' # a:[\n- |\n  {a:[1]}\n"
	text := strings.Repeat(lines, 1000)
	for name, ending := range map[string]string{"valid": "", "escape": `- "\/"`, "syntax error": "- `x"} {
		r := newReader(text + ending)
		if _, failed := r.read(); (failed != nil) != (name == "syntax error") || r.spent > 4*len(text) {
			t.Errorf("%s: parsed %d bytes again for a file of %d, and got %+v", name, r.spent, len(text), failed)
		}
	}
	items := Parse(text).Root.Items[3996:]
	if pair, _ := items[0].Entry("c"); pair.Value.Span.In(text) != "{d:[x]}" {
		t.Errorf("c is %q", pair.Value.Span.In(text))
	}
	for i, want := range []string{"text with {a:[1]}", "or:[this]", "{a:[1]}\n"} {
		if got := items[i+1].Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
