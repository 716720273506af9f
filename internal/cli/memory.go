package cli

import (
	"os"
	"runtime/debug"
)

// tuneCollector trades a little memory for speed. A run makes much garbage and keeps
// little, so by default the collector would run every few files. GOGC still overrides it.
func tuneCollector() {
	const (
		headroom  = 24 << 20  // what may be allocated between two collections, at least
		softLimit = 600 << 20 // where the largest files make the collector work harder
	)
	if os.Getenv("GOGC") != "" {
		return
	}
	// The heap is never smaller than this untouched block, which takes no real memory.
	ballast = make([]byte, headroom)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
	}
}

var ballast []byte //nolint:unused // it only has to stay reachable
