package project

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Parallel calls do with each number below count, on every core, until ctx is done.
// A panic in do reaches the caller, so that the language server can recover from it.
func Parallel(ctx context.Context, count int, do func(int)) {
	var taken atomic.Int64
	var panicked atomic.Value
	work := func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked.Store(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
			}
		}()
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
	if cause := panicked.Load(); cause != nil {
		panic(cause)
	}
}
