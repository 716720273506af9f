package branch

import (
	"io"
	"io/fs"
	"strings"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// commitView is the view of a commit, with the files that belong to whoever runs the command, and
// so to no commit. A commit cannot add to them: its own links and `extends` lead nowhere outside.
type commitView struct {
	*view.Tree
	now *project.Project
	// shared has their IDs.
	shared map[string]bool
}

// withUserFiles returns a commit's view with the files that a project has read outside the repository, and with
// those that a flag or `extends` names and git does not track, such as a config in an installed package.
func (b *Branch) withUserFiles(tree *view.Tree, now *project.Project) view.View {
	v := commitView{Tree: tree, now: now, shared: map[string]bool{}}
	files := now.Finder.Files
	share := func(path string, mayBeInside bool) {
		if path == "" {
			return
		}
		real := files.Real(path)
		isUsers := !files.System().Holds(b.repository.Root, real)
		if !isUsers && mayBeInside {
			isUsers = !view.Exists(tree, real) && !now.Finder.IsTracked(real)
		}
		if isUsers {
			v.shared[files.System().ID(real)] = true
		}
	}
	share(now.Baseline, true)
	for _, used := range now.Finder.Configs() {
		share(used.Path, used == now.Finder.FixedConfig())
		share(used.Baseline(), false)
		for _, base := range used.Bases {
			share(base.Path, true)
		}
	}
	return v
}

func (v commitView) isShared(path string) bool {
	return len(v.shared) > 0 && v.shared[v.System().ID(v.Real(path))]
}

func (v commitView) Open(path string) (io.ReadCloser, error) {
	if !v.isShared(path) {
		return v.Tree.Open(path)
	}
	if fixed := v.now.Finder.FixedConfig(); fixed != nil && fixed.Path == path { // it may be a pipe
		return io.NopCloser(strings.NewReader(fixed.Text)), nil
	}
	return v.now.Finder.Files.Open(v.Real(path))
}

func (v commitView) Stat(path string) (fs.FileInfo, error) {
	if v.isShared(path) {
		return v.now.Finder.Files.Stat(v.Real(path))
	}
	return v.Tree.Stat(path)
}
