package project

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Parallel calls do with each number below count, on every core, until ctx is done.
func Parallel(ctx context.Context, count int, do func(int)) {
	var taken atomic.Int64
	work := func() {
		for ctx.Err() == nil {
			i := int(taken.Add(1)) - 1
			if i >= count {
				return
			}
			do(i)
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}
