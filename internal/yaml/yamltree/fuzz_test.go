package yamltree

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/source"
)

func FuzzParse(f *testing.F) {
	for _, text := range marked.Texts(f) {
		f.Add(text)
	}
	for _, text := range []string{
		"? a\n: b\n? |\n  c\n", "- &a !!str\n- ! x\n- [a: b, ? c, {d: e}: f]\n", "a: >+2\n    x\n\n  y\n\n", "a: \"x\\\n  y\\u00e9 \n\n z\"\n",
		"%TAG !e! tag:yaml.org,2002:\n--- !e!map {a:, b:[1]}\n...\n", "a: 'it''s\n  folded'\u2028b: |\n \tx\n",
	} {
		f.Add(text)
	}
	f.Fuzz(checkTree)
}

func TestTreesOfGeneratedFiles(t *testing.T) {
	texts := marked.Texts(t)
	random := rand.New(rand.NewPCG(1, 0))
	for range 5000 {
		checkTree(t, marked.Mutate(random, texts))
	}
}

// checkTree holds our spans and decoding against yaml.v3's starts and values.
func checkTree(t *testing.T, text string) {
	doc := Parse(text)
	whole := source.Span{End: len(text)}
	for _, problem := range doc.Problems {
		if !whole.Contains(problem.Span) || problem.Span.Start > problem.Span.End || problem.Cause == "" {
			t.Fatalf("%q has the problem %+v", text, problem)
		}
	}
	if doc.Root == nil || doc.Has(Encoding) {
		return
	}
	for n := range doc.Root.All() {
		if n.Lead > n.Start || n.Start > n.Span.Start || n.Span.Start > n.Span.End || !whole.Contains(n.Span) {
			t.Fatalf("%q has a node at %d, %d, %v", text, n.Lead, n.Start, n.Span)
		}
		if n.IsScalar() && n.Alias == nil && n.Kind != Invalid {
			checkScalar(t, doc, n)
		}
	}
	r := newReader(text)
	if parsed, failed := r.readOnce(); failed == nil && !strings.Contains(text, "!") && !gluedColon.MatchString(text) {
		checkStarts(t, text, doc.Root, parsed.root)
	}
}

var gluedColon = regexp.MustCompile(`:[,\[\]{}]`)

func checkScalar(t *testing.T, doc *Document, n *Node) {
	if decoded := decodeScalar(doc.Source, n).String(); decoded != n.Text {
		t.Fatalf("%q: decoded %q, want %q", doc.Source, decoded, n.Text)
	}
	previous := n.Span.Start
	for i, r := range n.Text {
		if r == utf8.RuneError || unicode.IsSpace(r) {
			continue
		}
		span := doc.Locate(n, i, i+utf8.RuneLen(r))
		written := span.In(doc.Source)
		if span.Start < previous || !n.Span.Contains(span) || written != string(r) && written != "''" && written[0] != '\\' {
			t.Fatalf("%q: %q of %q is located at %v, which is %q", doc.Source, r, n.Text, span, written)
		}
		previous = span.End
	}
}

func checkStarts(t *testing.T, text string, n *Node, y *yaml.Node) {
	if want := offsetOf(text, y.Line-1, y.Column-1); !n.Span.Empty() && n.Start != want {
		t.Fatalf("%q: a node starts at %d, want %d", text, n.Start, want)
	}
	for i, child := range y.Content {
		switch {
		case y.Kind == yaml.SequenceNode:
			checkStarts(t, text, n.Items[i], child)
		case i%2 == 0:
			checkStarts(t, text, n.Pairs[i/2].Key, child)
		default:
			checkStarts(t, text, n.Pairs[i/2].Value, child)
		}
	}
}
