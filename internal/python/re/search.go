package re

import "errors"

const (
	// One search gets about a tenth of a second of work, and more for a long text.
	stepsPerSearch    = 2_000_000
	stepsPerCharacter = 16
	// stepsPerSearcher is shared by all searches of one Searcher.
	stepsPerSearcher = 10 * stepsPerSearch

	// maxTreeSize bounds the memory that parsed patterns take.
	maxTreeSize = 150_000
)

// The errors of a search with a valid pattern.
var (
	ErrTooSlow     = errors.New("the pattern takes too many steps to match")
	ErrTooLarge    = errors.New("the pattern is too complex to match")
	ErrBudgetSpent = errors.New("the patterns take too many steps to match")
)

// Search reports whether re.search finds pattern in text. Its error is an
// *Error for an invalid pattern, ErrTooSlow or ErrTooLarge.
func Search(pattern, text string) (bool, error) { return new(Searcher).Search(pattern, text) }

// A Searcher runs the searches for one file. It parses a pattern, and matches it with a text, only once,
// and bounds the work of all searches together. It is not safe for concurrent use.
type Searcher struct {
	parsed       map[string]*parsed
	nodes, steps int
}

type parsed struct {
	root   node
	groups int
	err    error
	found  map[string]bool // the result for each text so far
}

// Search is like the function [Search], but may also return ErrBudgetSpent.
func (s *Searcher) Search(pattern, text string) (bool, error) {
	p := s.parse(pattern)
	switch found, known := p.found[text]; {
	case p.err != nil || known:
		return found, p.err
	case s.steps > stepsPerSearcher:
		return false, ErrBudgetSpent
	}
	allowed := stepsPerSearch + stepsPerCharacter*len(text)
	m := matcher{text: []rune(text), groups: make([]capture, p.groups), steps: allowed}
	found := false
	onlyLineStarts := p.root.startsWithAnything()
	for at := 0; at <= len(m.text) && !found && m.steps >= 0; at++ {
		if !onlyLineStarts || at == 0 || m.text[at-1] == '\n' {
			found = m.match(&p.root, at, func(int) bool { return true })
		}
	}
	s.steps += allowed - m.steps
	if m.steps < 0 {
		return false, ErrTooSlow
	}
	p.found[text] = found
	return found, nil
}

// startsWithAnything reports whether a pattern starts with .* or the like, which has tried the rest of its line.
func (n *node) startsWithAnything() bool {
	if n.kind == kindSequence && len(n.children) > 0 {
		n = &n.children[0]
	}
	if n.kind != kindRepeat || n.count.max != unbounded || n.greed == possessive {
		return false
	}
	return n.children[0].set == &anyButNewline || n.children[0].set == &anyCharacter
}

// Reset gives the Searcher a new budget for another file. It keeps the parsed patterns.
func (s *Searcher) Reset() {
	s.steps = 0
	for _, p := range s.parsed {
		clear(p.found)
	}
}

func (s *Searcher) parse(pattern string) *parsed {
	if known := s.parsed[pattern]; known != nil {
		return known
	}
	p := parser{pattern: pattern, room: maxTreeSize}
	result := &parsed{root: p.parse(), groups: len(p.groups), found: map[string]bool{}}
	if p.err != nil {
		result = &parsed{err: p.err}
	} else if p.room < 0 {
		result = &parsed{err: ErrTooLarge}
	}
	if s.parsed == nil || s.nodes > maxTreeSize {
		s.parsed, s.nodes = map[string]*parsed{}, 0
	}
	s.parsed[pattern] = result
	s.nodes += min(maxTreeSize-p.room, maxTreeSize)
	return result
}
