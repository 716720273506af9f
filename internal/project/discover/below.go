package discover

import (
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
)

// FilesBelow returns the real paths of the files that a walk of the folder root would meet. It includes those
// that a config excludes, and leaves out the config files. It enters the hidden folders that the callers
// spell out, and those that git tracks, since scripts often live in one.
func (f *Finder) FilesBelow(root string, callers config.Globs) []string {
	top := f.folderAt(root)
	files := f.filesIn(f.askGit(scope{folder: top, top: top, callers: callers, entersTracked: true}))
	return order.Unique(files) // a link may lead to another of them
}

func (f *Finder) filesIn(s scope) (files []string) {
	entries, _ := f.Files.List(s.path)
	for _, entry := range entries {
		path := join(s.path, entry.Name())
		switch {
		case entry.IsDir():
			if below, refusal := f.descend(s, entry.Name()); refusal == "" {
				files = append(files, f.filesIn(below)...)
			}
		case entry.Name() == config.FileName || f.whyGitHides(s, path, false) != "":
		case entry.Type().IsRegular():
			files = append(files, path)
		default:
			if target := f.Files.Real(path); f.system.Holds(s.top.path, target) {
				files = append(files, target)
			}
		}
	}
	return files
}
