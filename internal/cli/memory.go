package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const mebibyte = 1 << 20

// tuneCollector trades a little memory for speed. A run allocates a lot and keeps
// little, so by default the collector would run every few files. GOGC and GOMEMLIMIT override it.
//
// No fixed setting will do. A high percentage takes too much memory for a large project, and
// a low memory limit doubles the time of a run that needs more, as one on a very large file does.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace(0)
	}
}

// heapGoal returns the size at which to collect next. A collection costs as much as is live,
// so the headroom grows with that, up to what keeps 100,000 files under 200 MiB.
func heapGoal(live uint64) uint64 {
	const leastHeadroom, ceiling = 40 * mebibyte, 145 * mebibyte
	return max(live+leastHeadroom, min(4*live, ceiling), live+live/2)
}

// pace aims the collector at heapGoal, now and after each collection.
func pace(live uint64) {
	const smallestBase = 4 * mebibyte // what the runtime takes the percentage of while less is live
	// Past this limit the collector works harder. It stays above what is live, or the collector would never rest.
	debug.SetMemoryLimit(int64(max(600*mebibyte, live+live/4)))
	debug.SetGCPercent(int((heapGoal(live) - live) * 100 / max(live, smallestBase)))
	runtime.AddCleanup(new(*int), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
