package re

import (
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"
)

var searchCases = []struct{ pattern, matching, other string }{
	{`^(critical|high|medium|low)$`, "low", "lower"},
	{`^(?>` + strings.Repeat("x|", 40) + `a|ab|é)c`, "éc", "abc"},
	{`a$`, "a\n", "a\n\n"},
	{`a\Z`, "ba", "a\n"},
	{`(?m)^b$`, "a\nb\nc", "a\rb"},
	{`a.b`, "a\rb", "a\nb"},
	{`(?s)a.b`, "a\nb", "ab"},
	{`\d`, "٣", "²"},
	{`\w`, "²", "\u0301"},
	{`\s`, "\x1c", "\u200b"},
	{`(?a)[\d\w\s]`, "_", "٣é\x1c"},
	{`\ba`, "-a", "éa"},
	{`x|(?a:\ba)`, "éa", "_a"},
	{`\B`, " ", ""},
	{`^a{,2}$`, "aa", "aaa"},
	{`^ab{2}c{x}$`, "abbc{x}", "ababc{x}"},
	{`^ab(?#c)+$`, "abb", "abab"},
	{`^[[:alpha:]]$`, ":]", "b"},
	{`^[a-z-[b]]$`, "b]", "a"},
	{`(?x) a\  b [ ] # c`, "a b ", "ab"},
	{`\101\x42\u0043\0[\b]`, "ABC\x00\b", "ABC"},
	{`\ud800|a`, "a", "\ufffd"},
	{`\N{em dash}\N{NBSP}\N{HANGUL SYLLABLE GAG}\N{CJK UNIFIED IDEOGRAPH-4E00}`, "—\u00a0각一", "-"},
	{`(?i)ski`, "ſ\u212aİ", "ßki"},
	{`(?ai)[j-l]`, "K", "\u212a"},
	{`(?i)a(?-i:b)`, "Ab", "AB"},
	{`(?P<n>a)(b)\1(?P=n)\2`, "abaab", "abbaa"},
	{`(?i)(é)\1`, "éÉ", "ée"},
	{`(?ai)É(\W|b)\1`, "ÉbB", "ÉéÉ"},
	{`\uffffa`, "A\uffffab", "\uffff"},
	{`^(?:()|\1a){1,2}?$`, "a", "aa"},
	{`(a)?\1b`, "aab", "b"},
	{`^(<)?a(?(1)>|!)$`, "<a>", "<a!"},
	{`a*+a|b`, "b", "aaa"},
	{`^(?:a|ab){2}+c`, "aac", "abac"},
	{`^(?>a|ab)c`, "ac", "abc"},
	{`(?<=(.){2})\1(?!x)`, "abb", "aba"},
	{`^(?:a{2,})*$`, "aaa", "a"},
	{`a{4000000000}|b`, "b", "aaa"},
	{`(?:){1000000000}a`, "a", "b"},
	{`^(?:(?:a{1000}){1000}){1000}|b`, "b", "aaa"},
	{`^a+$`, strings.Repeat("a", 1<<20), strings.Repeat("a", 1<<20) + "b"},
	{`.*(password|secret).*`, "a\nb secret", strings.Repeat("word ", 2000)},
	{`(?i)(.)(?a:\1)\1`, "ééÉ", "éÉé"},
}

func TestSearch(t *testing.T) {
	for _, c := range searchCases {
		for text, want := range map[string]bool{c.matching: true, c.other: false} {
			if got, err := Search(c.pattern, text); got != want || err != nil {
				t.Errorf("Search(%q, %.20q) = %v, %v, want %v", c.pattern, text, got, err, want)
			}
		}
	}
}

func TestSearchGivesUp(t *testing.T) {
	for _, c := range []struct {
		name, pattern, text string
		want                error
	}{
		{"backtracking", `(a+)+$`, strings.Repeat("a", 50) + "b", ErrTooSlow},
		{"backtracking in a negative look-ahead", `^(?!(a+)+$)`, strings.Repeat("a", 50) + "b", ErrTooSlow},
		{"empty repeats", strings.Repeat("(", 20) + strings.Repeat("a?){99}", 20), "a", ErrTooSlow},
		{"deep stack", `^(a|b)*$`, strings.Repeat("ab", 1<<20), ErrTooSlow},
		{"huge tree", strings.Repeat(".", 1<<20), "a", ErrTooLarge},
	} {
		if found, err := Search(c.pattern, c.text); found || !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, %v, want %v", c.name, found, err, c.want)
		}
	}
}

func TestSearcherSharesOneBudget(t *testing.T) {
	searcher := Searcher{steps: stepsPerSearcher}
	for _, want := range []error{ErrTooSlow, ErrBudgetSpent} {
		if _, err := searcher.Search(`(a+)+$`, strings.Repeat("a", 50)+"b"); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestManyValuesAgainstManyChoicesFitTheBudget(t *testing.T) {
	const count = 2000
	choices := make([]string, count)
	for i := range choices {
		choices[i] = "choice" + strconv.Itoa(i)
	}
	var searcher Searcher
	pattern := "^(" + strings.Join(choices, "|") + ")$"
	for _, choice := range choices {
		if found, err := searcher.Search(pattern, choice); !found {
			t.Fatalf("%s does not match: %v", choice, err)
		}
	}
	if searcher.nodes > 2*count {
		t.Errorf("parsed %d nodes", searcher.nodes)
	}
}

func TestSearchTakesAMegabyteOfChoices(t *testing.T) {
	if found, err := Search(strings.Repeat("something|", 105_000)+"low", "low"); !found || err != nil {
		t.Errorf("got %v, %v, want a match", found, err)
	}
}

func TestSearchRefusesAnInvalidPattern(t *testing.T) {
	_, err := Search(`a(`, "a")
	if fault, ok := errors.AsType[*Error](err); !ok || fault.Span.Start != 1 {
		t.Errorf("got %#v, want an *Error at 1", err)
	}
}

func TestSearchConcurrently(t *testing.T) {
	var searches sync.WaitGroup
	for range 4 {
		searches.Go(func() {
			if found, err := Search(`(\N{DIGIT ONE})\1`, "11"); !found || err != nil {
				t.Errorf("got %v, %v, want a match", found, err)
			}
		})
	}
	searches.Wait()
}

func BenchmarkSearch(b *testing.B) {
	for b.Loop() {
		if found, err := Search(`^(critical|high|medium|low|level123)$`, "low"); !found {
			b.Fatal(err)
		}
	}
}
