package workspace

import (
	"runtime"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/source"
)

// Scan is what one walk of the folders found, by identity. It never changes afterwards.
type Scan map[string]*entry

// entry is one YAML file, as it was when it was read.
type entry struct {
	file               *discover.File
	stamp, configStamp stamp
	action             *Action // nil if it is not an action
}

// scanFolders reads each file that has changed since the last scan or is among touched.
func (w *Workspace) scanFolders(folders []folder, last Scan, touched map[string]bool) Scan {
	scan := make(Scan, len(last))
	finder := discover.NewFinder(w.linter.RuleIDs())
	configStamps := map[*config.Config]stamp{nil: {}}
	for _, folder := range folders {
		for _, file := range finder.Below(folder.path) {
			identity := host.identity(file.Real)
			if known := scan[identity]; file.Skipped != "" || known != nil && known.action != nil {
				continue
			}
			if _, known := configStamps[file.Config]; !known {
				configStamps[file.Config] = stampOf(file.Config.Path)
			}
			e := last[identity]
			if e == nil || touched[identity] || e.file.Path != file.Path || e.stamp != stampOf(file.Path) || e.configStamp != configStamps[file.Config] {
				e = w.read(file, configStamps[file.Config])
				runtime.Gosched() // on one core, a keystroke goes first
			}
			scan[identity] = e
		}
	}
	return scan
}

// read collects the facts of a file on the disk. One that cannot be read has none.
func (w *Workspace) read(found *discover.File, configStamp stamp) *entry {
	e := &entry{file: found, stamp: stampOf(found.Path), configStamp: configStamp}
	file, err := w.onDisk.Survey(found)
	if err != nil {
		return e
	}
	if file.Result != nil && file.Err != nil {
		w.log.Printf("%s: %v", found.Path, file.Err)
	}
	e.action = actionOf(file, host.uriOf(found.Path), host.identity(found.Real))
	file.Shrink()
	return e
}

// readFromDisk drops a BOM, since an editor does not count it.
func readFromDisk(path string) (string, error) {
	text, err := disk.ReadRegular(path)
	return strings.TrimPrefix(text, source.BOM), err
}
