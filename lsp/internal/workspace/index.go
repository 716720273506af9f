package workspace

import (
	"runtime"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Index is what one scan found on the disk. It never changes afterwards.
type Index struct {
	entries map[string]*entry // by identity
	byName  map[string][]*entry
}

// entry is one YAML file, as it was when it was read.
type entry struct {
	identity           string
	file               *discover.File
	stamp, configStamp stamp
	action             *Action // nil if it is no action
}

// scan walks the folders, and reads each file that has changed since the last scan or is among touched.
func scan(linter *lint.Linter, folders []folder, last *Index, touched map[string]bool) *Index {
	index := &Index{entries: make(map[string]*entry, len(last.entries)), byName: map[string][]*entry{}}
	finder := discover.NewFinder(linter.RuleIDs())
	configStamps := map[*config.Config]stamp{nil: {}}
	for _, folder := range folders {
		for _, file := range finder.Below(folder.path) {
			identity := host.identity(file.Real)
			if known := index.entries[identity]; file.Skipped != "" || known != nil && known.action != nil {
				continue
			}
			if _, known := configStamps[file.Config]; !known {
				configStamps[file.Config] = stampOf(file.Config.Path)
			}
			e := &entry{identity: identity, file: file, stamp: stampOf(file.Path), configStamp: configStamps[file.Config]}
			if old := last.entries[identity]; old != nil && e.matches(old) && !touched[identity] {
				e.action = old.action
			} else {
				e.action = read(linter, file)
				runtime.Gosched() // on one core, a keystroke goes first
			}
			if index.entries[identity] = e; e.action != nil && e.action.Name != "" {
				index.byName[e.action.Name] = append(index.byName[e.action.Name], e)
			}
		}
	}
	return index
}

func (e *entry) matches(old *entry) bool {
	return e.stamp == old.stamp && e.configStamp == old.configStamp && e.file.Path == old.file.Path
}

// read returns the summary of a file on the disk, or nil.
func read(linter *lint.Linter, file *discover.File) *Action {
	// A file that trips the loader is left out here, and reported when it is opened.
	defer func() { _ = recover() }()
	text, err := disk.ReadRegular(file.Path)
	if err != nil || file.PassOver(text) != "" {
		return nil
	}
	text = strings.TrimPrefix(text, source.BOM) // an editor does not count it
	return summarise(host.uriOf(file.Path), &lint.Result{Path: file.Path, Text: text, File: linter.Load(text, file.Settings())})
}
