package re

import (
	"errors"
	"sync"
	"time"

	"github.com/dlclark/regexp2"
)

const (
	timeout = 100 * time.Millisecond

	// maxTreeSize bounds the memory that a parsed pattern takes.
	maxTreeSize = 150_000

	// maxDirectSteps keeps direct matching, which has no clock, within the timeout.
	maxDirectSteps = 500_000
)

var (
	// ErrTimeout means that matching took more than 100 ms.
	ErrTimeout = errors.New("the pattern takes too long to match")
	// ErrUnsupported means that a valid pattern cannot be run, as a rule for its size.
	ErrUnsupported = errors.New("the pattern is too complex to match")
)

// Search reports whether re.search finds pattern in text. Its error is an
// *Error for an invalid pattern, ErrTimeout or ErrUnsupported. It is safe for
// concurrent use.
func Search(pattern, text string) (bool, error) {
	p := parser{pattern: pattern, room: maxTreeSize}
	root := p.parse()
	switch {
	case p.err != nil:
		return false, p.err
	case p.room < 0:
		return false, ErrUnsupported
	case len(text) <= maxDirectText && (maxTreeSize-p.room)*len(text) <= maxDirectSteps && !root.contains(needsBacktracking):
		return searchDirectly(&root, text), nil
	}
	return searchWithRegexp2(&root, len(p.groups), text)
}

var tuneClockOnce sync.Once

func searchWithRegexp2(root *node, groups int, text string) (bool, error) {
	deadline := time.Now().Add(timeout)
	prepared := prepareText(text, root.contains(isASCIIFoldingReference))
	translation, err := translate(root, groups, prepared, deadline)
	if err != nil {
		return false, err
	}
	re, err := regexp2.Compile(translation, regexp2.None)
	if err != nil {
		return false, ErrUnsupported
	}
	// By default the clock ticks so seldom that a timeout may take thrice as long.
	tuneClockOnce.Do(func() { regexp2.SetTimeoutCheckPeriod(timeout / 10) })
	re.MatchTimeout = time.Until(deadline)
	found, err := re.MatchRunes(prepared.runes)
	if err != nil {
		return false, ErrTimeout
	}
	return found, nil
}
