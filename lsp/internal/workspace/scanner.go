package workspace

import (
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/cleveragents/actionlint/internal/secret"
)

// scanner keeps at most one scan under way.
type scanner struct {
	done            chan Scan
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
	folders, last, touched := slices.Clone(w.folders), w.scan, s.touched
	s.running, s.wanted, s.touched = true, false, map[string]bool{}
	go func() {
		const longestRest = 10 * time.Second
		time.Sleep(time.Until(s.restUntil))
		start, scan := time.Now(), last
		defer func() {
			if cause := recover(); cause != nil { // an old scan is better than no server
				w.log.Printf("scanning %v: %s\n%s", folders, secret.Mask(fmt.Sprint(cause)), debug.Stack())
			}
			s.restUntil = time.Now().Add(min(2*time.Since(start), longestRest))
			s.done <- scan
		}()
		scan = w.scanFolders(folders, last, touched)
	}()
}

// Scanned delivers the result of each scan, which must be handed to Adopt.
func (w *Workspace) Scanned() <-chan Scan { return w.scanner.done }

// Adopt puts the result of a scan to use.
func (w *Workspace) Adopt(scan Scan) {
	old := w.scan
	w.scan, w.scanner.running = scan, false
	for _, entries := range []Scan{old, scan} {
		for identity := range entries {
			if old[identity] != scan[identity] {
				w.relist(identity)
			}
		}
	}
}

// AwaitScans waits until no scan is due, or the time limit passes.
func (w *Workspace) AwaitScans(limit time.Duration) {
	timeout := time.After(limit)
	for w.StartScan(); w.scanner.running; w.StartScan() {
		select {
		case scan := <-w.scanner.done:
			w.Adopt(scan)
		case <-timeout:
			return
		}
	}
}
