package rules

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

// speller finds the name that a misspelt one stands for, among any number of names.
type speller struct {
	names     []string
	byFolded  map[string]string
	suggested map[string]string
	// comparisons is what is left of a budget that keeps huge files linear.
	comparisons int
}

func newSpeller(names []string) *speller {
	s := &speller{names: names, byFolded: map[string]string{}, suggested: map[string]string{}, comparisons: 50_000}
	for _, name := range slices.Backward(names) {
		s.byFolded[message.Fold(name)] = name
	}
	return s
}

// same returns the name that differs from word only in case, hyphens, underscores and spaces, or "".
func (s *speller) same(word string) string { return s.byFolded[message.Fold(word)] }

// closest returns the name nearest to word, or "". It is not sure once the budget is spent.
func (s *speller) closest(word string) (name string, isSure bool) {
	if name := s.same(word); name != "" {
		return name, true
	}
	name, known := s.suggested[word]
	if !known {
		if s.comparisons <= 0 {
			return "", false
		}
		s.comparisons -= len(s.names)
		name, _ = message.Meant(word, s.names)
		s.suggested[word] = name
	}
	return name, true
}

// argumentSpeller knows the arguments whose names a placeholder can spell.
func argumentSpeller(p *lint.Pass) *speller {
	var names []string
	for _, argument := range p.Arguments {
		if name := argument.Loaded(format.ArgumentName); name != nil && loader.IsVariableName(name.Text) {
			names = append(names, name.Text)
		}
	}
	return newSpeller(names)
}
