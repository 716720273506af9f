package workspace

import (
	"runtime/debug"
	"time"

	"github.com/cleveragents/actionlint/internal/source"
)

// news is what has happened since the updater last looked.
type news struct {
	// needsScan says that a scan is needed whatever the files say.
	needsScan bool
	// noticed has the paths that the editor says have changed on the disk.
	noticed map[string]bool
	// edited has the IDs of the buffers that were opened, changed or closed.
	edited map[string]bool
	// polling is set if it is time to look for changes that nobody reported.
	polling *pace
}

// pace limits how often every file is looked at. The pause grows with
// the time that a look takes, so that a huge folder cannot keep a core busy.
type pace struct {
	shortest time.Duration
	factor   time.Duration
}

// Notice records that the files or folders with those URIs were made, changed or deleted.
func (w *Workspace) Notice(uris []string) {
	var paths []string
	for _, uri := range uris {
		if path := pathOf(w.system, uri); path != "" {
			paths = append(paths, path, w.saved.Real(path))
		}
	}
	w.doubtGuesses(paths)
	w.checkBuffers()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range paths {
		w.tellUpdater().noticed[path] = true
	}
}

// Poll looks for changes that nobody reported. It checks git's refs and the few files that the buffers
// depend on, and every other file if that was last done long enough ago.
func (w *Workspace) Poll(isWatched bool) {
	polling := &pace{factor: 30}
	if isWatched {
		polling = &pace{shortest: 10 * time.Second, factor: 200}
	}
	w.checkBuffers()
	w.locked(func() { w.tellUpdater().polling = polling })
}

// tellUpdater starts the updater if it is idle, and returns the news that it will take up next.
// The mutex must be held.
func (w *Workspace) tellUpdater() *news {
	w.told++
	if w.news == nil {
		w.news = &news{noticed: map[string]bool{}, edited: map[string]bool{}}
	}
	if w.running[Scans] == 0 {
		w.start(Scans, w.nextUpdate)
	}
	return w.news
}

func (w *Workspace) nextUpdate() (task func(), about string) {
	taken := w.news
	if taken == nil {
		return nil, ""
	}
	w.news = nil
	u := &w.updater
	u.taken = w.state()
	return func() { u.update(taken) }, "scanning the workspace"
}

// state is a copy of what the workspace's mutex guards, for work that must not hold it.
type state struct {
	settings Settings
	folders  []folder
	told     int
	// open has the version of each buffer, by ID.
	open map[string]*version
}

// state returns the present state. The mutex must be held.
func (w *Workspace) state() state {
	now := state{w.settings, w.folders, w.told, map[string]*version{}}
	for _, b := range w.buffers {
		if v := b.entry.main(); v != nil && v.text != nil && b.path != "" {
			now.open[b.entry.id] = v
		}
	}
	return now
}

// updater scans and compares. One goroutine at a time uses its fields, so they need no lock.
type updater struct {
	*Workspace
	taken       state
	scan        *scan
	comparisons map[folder]*comparison
	// reported has the entries that have findings of the change rules.
	reported map[*entry]bool
	// scanNotes are those of the scan, and status is what the listener was last told.
	scanNotes []source.Note
	status    *Status
	// lookEnded is when every file was last looked at, and lookTime how long that took.
	lookEnded time.Time
	lookTime  time.Duration
}

func (u *updater) update(latest *news) {
	linted := 0
	if latest.needsScan || u.isScanOutdated(latest) {
		linted += u.rescan(latest)
	}
	u.reach(&u.scanned)
	// The files have their other diagnostics by now, however long git takes.
	mayHaveMoved := latest.needsScan || latest.polling != nil || len(latest.noticed) > 0
	if mayHaveMoved && u.followGit() {
		linted += u.rescan(&news{})
	}
	u.compare(latest.edited)
	u.reach(&u.compared)
	u.reportStatus()
	// Linting many files leaves more garbage than an idle server would soon collect.
	// A few are not worth a whole collection.
	const many = 100
	if linted >= many {
		debug.FreeOSMemory()
	}
}

func (u *updater) isScanOutdated(news *news) bool {
	for id := range news.edited {
		if u.scan.isBehind(id, u.taken.open[id]) {
			return true
		}
	}
	for path := range news.noticed {
		if u.scan.isAffectedBy(path) {
			return true
		}
	}
	pace := news.polling
	if pace == nil || time.Since(u.lookEnded) < max(pace.shortest, pace.factor*u.lookTime) {
		return false
	}
	start := time.Now()
	hasChanged := u.scan.hasChanged()
	u.noteLook(start)
	return hasChanged
}

func (u *updater) noteLook(start time.Time) {
	u.lookEnded = time.Now()
	u.lookTime = u.lookEnded.Sub(start)
}

// rescan walks the folders, and lints the files that have changed. It returns how many those are.
func (u *updater) rescan(news *news) int {
	u.refreshAll() // a changed config shows in the buffers first
	if len(news.noticed) > 0 {
		// This pause keeps a stream of changes, as in a build, from keeping a core busy.
		time.Sleep(time.Until(u.lookEnded.Add(u.lookTime)))
	}
	ids := map[string]bool{}
	for path := range news.noticed {
		ids[u.system.ID(path)] = true
	}

	start := time.Now()
	s := u.newScan(u.taken.settings)
	if len(news.noticed) == 0 { // a file that the editor reports may have changed and kept its stamp
		s.seen = u.scan.seen.successor(func(id string) bool { return news.edited[id] || u.taken.open[id] != nil })
	}
	for _, f := range u.taken.folders {
		s.walk(f, u.scan, u.comparisons[f].isOn())
	}
	s.placeBuffers(u.taken.open, u.taken.folders)
	changed := s.reuse(u.scan, ids)
	u.noteLook(start)

	s.lint(changed)
	s.addConfigs()
	s.install()
	u.scan = s
	u.scanNotes = s.walkNotes()
	return len(changed)
}
