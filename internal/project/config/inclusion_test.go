package config

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestIncludes(t *testing.T) {
	for patterns, want := range map[[2]string]bool{
		{"actions/**/*.yaml", "actions/*.yaml"}:       true,
		{"actions/*.yaml", "actions/**/*.yaml"}:       false,
		{"*.{yaml,yml}", "*.yaml"}:                    true,
		{"a/{prod,stage,qa}/**", "a/{prod,stage}/**"}: true,
		{"a/{prod,qa}/**", "a/{prod,stage}/**"}:       false,
		{"openai/*", "openai/gpt-*"}:                  true,
		{"openai/gpt-*", "openai/*"}:                  false,
		{"a.b", "a-b"}:                                false,
		{"[ab]", "[ab]"}:                              true,
		{"[!a]*", "b*"}:                               false, // true, but not plain
	} {
		if Includes(patterns[0], patterns[1]) != want {
			t.Errorf("Includes%q is %t", patterns, !want)
		}
	}
}

func TestIncludesAgreesWithMatching(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	path := func(steps ...string) string {
		picked := make([]string, 1+random.IntN(3))
		for i := range picked {
			picked[i] = steps[random.IntN(len(steps))]
		}
		return strings.Join(picked, "/")
	}
	steps := strings.Fields("a b ** ** * * a* *b *.c {a,b} {a,ab}* *{a,b}")
	included := 0
	for range 2000 {
		wider, narrower := path(steps...), path(steps...)
		if !Includes(wider, narrower) {
			continue
		}
		included++
		for range 200 {
			name := path("a", "b", "ab", "a.c", "c")
			if doublestar.MatchUnvalidated(narrower, name) && !doublestar.MatchUnvalidated(wider, name) {
				t.Fatalf("%s is said to include %s, and does not match %s", wider, narrower, name)
			}
		}
	}
	if included < 100 {
		t.Errorf("only %d pairs were tried", included)
	}
}
