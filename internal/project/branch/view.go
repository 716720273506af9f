package branch

import (
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// commitView is the view of a commit, with the files that belong to whoever runs the command, and
// so to no commit. A commit cannot add to them: its own links and `extends` lead nowhere outside.
type commitView struct {
	*view.Tree
	now *project.Project
	// shared has the IDs of the user's files.
	shared map[string]bool
}

// withUserFiles returns a commit's view with the files that a project has read outside the repository, and with
// those that git does not track and that a flag or `extends` names.
func (b *Branch) withUserFiles(tree *view.Tree, now *project.Project) view.View {
	v := commitView{Tree: tree, now: now, shared: map[string]bool{}}
	files := now.Finder.Files
	share := func(path string, mayBeInside bool) {
		if path == "" {
			return
		}
		real := files.Real(path)
		isOutside := !files.System().Holds(b.repository.Root, real)
		if isOutside || mayBeInside && b.isUntracked(now, real) {
			v.shared[files.System().ID(real)] = true
		}
	}
	share(now.Baseline, true)
	for _, used := range now.Finder.Configs() {
		isGiven := used == now.Finder.FixedConfig()
		installed := b.installedBases(now, used)
		share(used.Path, isGiven)
		share(used.Baseline(), len(installed) > 0) // one of them may bring its own
		for _, base := range used.Bases {
			share(base.Path, isGiven || slices.Contains(installed, base.Path))
		}
	}
	return v
}

// isUntracked reports whether a real path is in the repository, but neither in its index nor in the base.
func (b *Branch) isUntracked(now *project.Project, real string) bool {
	isInside := now.Finder.Files.System().Holds(b.repository.Root, real)
	return isInside && !view.Exists(b.base, real) && !now.Finder.IsTracked(real)
}

// installedBases returns the untracked files that a config extends, such as one in an installed package.
// It leaves out a config that may apply by itself, since the old side would then find it without being told to.
func (b *Branch) installedBases(now *project.Project, used *config.Config) (paths []string) {
	for _, base := range used.Bases {
		mayApply := strings.EqualFold(filepath.Base(base.Path), config.FileName)
		if !mayApply && b.isUntracked(now, base.Path) {
			paths = append(paths, base.Path)
		}
	}
	return paths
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
