package re

import (
	"math/rand/v2"
	"testing"
)

func TestIncludes(t *testing.T) {
	const included, unknown = "(included)", "(unknown)"
	for _, c := range []struct{ narrower, wider, want string }{
		{`^(a|b)$`, `^(?:b|c|a)$`, included},
		{`^(dev|prod)$`, `^[a-z]+$`, included},
		{`^(dev|prod)$`, `(?i)^(dev|prod)$`, included},
		{`^[a-z]{1,63}$`, `^[a-z0-9-]{1,253}$`, included},
		{`^v\d+$`, `^v\d+(\.\d+)?$`, included},
		{`^a$`, `a`, included},
		{``, `.*`, included},
		{`(`, `a`, unknown},
		{`^(?!main$)[a-z]+$`, `^[a-z]+$`, included},
		{`\bdev\b`, `dev|prod`, included},
		{`^(?!b)[ab]$`, `^a$`, unknown},
		{`^[ab]$`, `^(?!b)[ab]$`, unknown},
		{`^[ -\U0010FFFF]{1,200}$`, `^[ -\U0010FFFF]{1,400}$`, included},
		{`^[ァ-ヿ]+$`, `^\w+$`, "・"},
		{`^(dev|staging|prod)$`, `^(dev|prod)$`, "staging"},
		{`(?i)^dev$`, `^dev$`, "deV"},
		{`dev|prod`, `^(dev|prod)$`, "adev"},
		{`^\d$`, `^[0-9]$`, "٣"},
		{`^\d$`, `^[0-9٠-٩]$`, "۰"},
		{`^[^\x00-\x1f]+$`, `^[ -\U0010FFFF]+$`, included},
		{`^a$`, `^a\Z`, "a\n"},
		{`^[^/]$`, `^[^/%]$`, "%"},
		{``, `^a`, ""},
		{`^(a)\1$`, `^(a)\1+$`, unknown},
		{`a`, `(`, unknown},
		{`a.{30}$`, `(a|b).{30}$`, unknown},
	} {
		got := unknown
		if ok, example := Includes(c.wider, c.narrower); ok {
			got = included
		} else if example != nil {
			got = *example
		}
		if got != c.want {
			t.Errorf("Includes(%q, %q) gives %q, want %q", c.wider, c.narrower, got, c.want)
		}
	}
}

func TestIncludesAgreesWithSearch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "a*", "b?", "[ab]", ".", "(a|b+)", "(ab){1,2}", "^", "$", `\Z`, "|", `\W`, "(?i:A)"}
	pattern := func() (text string) {
		for range 1 + random.IntN(4) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	texts := []string{""}
	for i := 0; len(texts[i]) < 4; i++ {
		texts = append(texts, texts[i]+"a", texts[i]+"b", texts[i]+"A", texts[i]+"\n")
	}
	for range 500 {
		var searcher Searcher
		narrower, wider := pattern(), pattern()
		isLost := func(text string) bool {
			before, _ := searcher.Search(narrower, text)
			after, _ := searcher.Search(wider, text)
			return before && !after
		}
		included, example := Includes(wider, narrower)
		if !included && (example == nil || !isLost(*example)) {
			t.Fatalf("Includes(%q, %q) gives no true example: %v", wider, narrower, example)
		}
		for _, text := range texts {
			if included && isLost(text) {
				t.Fatalf("%q does not include %q: %q", wider, narrower, text)
			}
		}
	}
}
