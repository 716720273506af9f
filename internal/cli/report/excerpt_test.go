package report

import (
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
)

func TestExcerpt(t *testing.T) {
	for _, c := range []struct {
		before, marked, after string
		want                  excerpt
	}{
		{"a: ", "bc", " d", excerpt{"a: bc d", 3, 2}},
		{"\ta ", "\t", "b", excerpt{"    a     b", 6, 4}},
		{"日本 🚀 ", "語", "", excerpt{"日本 🚀 語", 8, 2}},
		{"👩\u200d💻e\u0301 ", "x", "", excerpt{"👩\u200d💻e\u0301 x", 4, 1}},
		{"a\x1b\xff", "\u202e", "b", excerpt{`a\x1b\xff\u202eb`, 9, 6}},
		{"a", "\u200d", "b", excerpt{`a\u200db`, 1, 6}},
		{"##vso[a] ", "x", "", excerpt{`##vso\x5ba] x`, 12, 1}},
		{"##[error] ", "x", "", excerpt{`##\x5berror] x`, 13, 1}},
		{strings.Repeat("a", 900), "X", strings.Repeat("é", 900), excerpt{"…aaaaaaaaaX" + strings.Repeat("é", 18) + "…", 10, 1}},
		{strings.Repeat("a", 900), "X", "", excerpt{"…" + strings.Repeat("a", 27) + "X", 28, 1}},
		{"", strings.Repeat("X", 900), "", excerpt{strings.Repeat("X", 28) + "…", 0, 28}},
	} {
		text := c.before + c.marked + c.after
		marked := source.Span{Start: len(c.before), End: len(c.before + c.marked)}
		if got := newExcerpt(text, source.Span{End: len(text)}, marked, 30); got != c.want {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}
