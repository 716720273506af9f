package workspace

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/cleveragents/actionlint/internal/secret"
)

// This file starts the background work, and waits for it.

// Work is a kind of background work.
type Work uint8

// The kinds of work.
const (
	Buffers Work = iota
	Scans        // and comparisons
	Checks
	kindsOfWork
)

// Await returns once there is no work of those kinds left, or ctx is done.
// A function passed to [Workspace.With] must not wait for Buffers.
func (w *Workspace) Await(ctx context.Context, kinds ...Work) {
	isRunning := func(kind Work) bool { return w.running[kind] > 0 }
	w.await(ctx, func() bool { return !slices.ContainsFunc(kinds, isRunning) })
}

// AwaitScan returns once the changes that were noticed so far are indexed, or ctx is done.
// It does not wait for later ones, which may never end while a build is running.
func (w *Workspace) AwaitScan(ctx context.Context) { w.awaitNews(ctx, &w.scanned) }

// AwaitComparison is AwaitScan, but also waits for git, and for the files that only a comparison reads.
func (w *Workspace) AwaitComparison(ctx context.Context) { w.awaitNews(ctx, &w.compared) }

func (w *Workspace) awaitNews(ctx context.Context, reached *int) {
	var due int
	w.locked(func() { due = w.told })
	w.await(ctx, func() bool { return *reached >= due || w.running[Scans] == 0 })
}

// reach records that one step of the updater has taken up the news so far.
func (u *updater) reach(reached *int) {
	u.locked(func() {
		*reached = u.taken.told
		u.progress.Broadcast()
	})
}

func (w *Workspace) await(ctx context.Context, isDone func() bool) {
	stop := context.AfterFunc(ctx, func() { w.locked(w.progress.Broadcast) })
	defer stop()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for ctx.Err() == nil && !isDone() {
		w.progress.Wait()
	}
}

// start runs tasks on a new goroutine until next returns nil. The mutex
// must be held. It is also held while next runs, but not while a task does.
func (w *Workspace) start(kind Work, next func() (task func(), about string)) {
	w.running[kind]++
	go func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		for {
			task, about := next()
			if task == nil {
				break
			}
			w.mutex.Unlock()
			w.guard(about, task)
			w.mutex.Lock()
		}
		w.running[kind]--
		w.progress.Broadcast()
	}()
}

// guard logs a panic in task, so that one file cannot end the server.
func (w *Workspace) guard(about string, task func()) {
	defer func() {
		if cause := recover(); cause != nil {
			w.log.Printf("%s: internal error: %s\n%s", about, secret.Mask(fmt.Sprint(cause)), debug.Stack())
		}
	}()
	task()
}
