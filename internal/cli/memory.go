package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is the least that may be allocated between two collections.
	headroom = 40 << 20
	// softLimit is where the largest files make the collector work harder.
	softLimit = 600 << 20
	// smallestHeap is what the runtime scales by the percentage while less than this is live.
	smallestHeap = 4 << 20
)

// tuneCollector trades a little memory for speed. A run makes much garbage and keeps
// little, so by default the collector would run every few files. GOGC and GOMEMLIMIT override it.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
		keepHeadroom(0)
	}
}

// keepHeadroom sets the percentage for the live heap, now and after each collection until it is at its least.
func keepHeadroom(live uint64) {
	const leastPercent = 70 // keeps 100,000 files well under 200 MiB
	percent := max(int(headroom*100/max(live, smallestHeap)), leastPercent)
	if debug.SetGCPercent(percent); percent == leastPercent {
		return
	}
	runtime.AddCleanup(new(*int), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		keepHeadroom(sample[0].Value.Uint64())
	}, struct{}{})
}
