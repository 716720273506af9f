package workspace

import (
	"slices"
	"time"
)

// scanner keeps at most one scan under way.
type scanner struct {
	done            chan *Index
	running, wanted bool
	touched         map[string]bool // identities to read again whatever their stamps say
	// restUntil is set by each scan before it is done, so that a huge folder cannot keep a core busy.
	restUntil time.Time
}

// Rescan asks for the disk to be indexed again.
func (w *Workspace) Rescan() { w.scanner.wanted = true }

// StartScan starts the scan that was asked for, if any, in the background.
func (w *Workspace) StartScan() {
	s := &w.scanner
	if !s.wanted || s.running {
		return
	}
	folders, last, touched := slices.Clone(w.folders), w.index, s.touched
	s.running, s.wanted, s.touched = true, false, map[string]bool{}
	go func() {
		const longestRest = 10 * time.Second
		time.Sleep(time.Until(s.restUntil))
		start, index := time.Now(), last
		defer func() {
			_ = recover() // an old index is better than no server
			s.restUntil = time.Now().Add(min(2*time.Since(start), longestRest))
			s.done <- index
		}()
		index = scan(w.linter, folders, last, touched)
	}()
}

// Scanned delivers the result of each scan, which must be handed to Adopt.
func (w *Workspace) Scanned() <-chan *Index { return w.scanner.done }

// Adopt puts the result of a scan to use.
func (w *Workspace) Adopt(index *Index) {
	w.index, w.scanner.running, w.twinsInDoubt = index, false, true
}

// AwaitScans waits until no scan is due, or its patience ends.
func (w *Workspace) AwaitScans(patience time.Duration) {
	timeout := time.After(patience)
	for w.StartScan(); w.scanner.running; w.StartScan() {
		select {
		case index := <-w.scanner.done:
			w.Adopt(index)
		case <-timeout:
			return
		}
	}
}
