package lsp_test

import (
	"errors"
	"io/fs"
	"os"
)

// This file has the steps of a session that are no edits: git, the setting `against`, and baselines.

const baselineFile = "baseline.json"

// startBranch commits some files on main, and goes on with them on the branch work.
func (s *session) startBranch() {
	s.remote = newFolder(s.editor.t)
	s.remote.git("init", "--bare", "--initial-branch", "main")
	s.git("init", "--initial-branch", "main")
	s.git("remote", "add", "origin", s.remote.root)
	for _, name := range sessionFiles {
		s.put(name, s.textFor(name))
	}
	s.commit("Start")
	s.git("checkout", "-b", "work")
	s.usualRef = "main"
	s.reload()
}

// ref returns what the command must compare with, or "".
func (s *session) ref() string {
	if ref, isSet := s.against.(string); isSet {
		return ref
	}
	return s.usualRef
}

func (s *session) stepInGit() {
	verb := s.pick("commit", "commit", "accept", "checkout", "stash", "unstash", "fetch", "against", "baseline", "baseline")
	s.steps = append(s.steps, verb)
	// Git refuses some of these, as for unsaved work that is in the way. The server must agree all the same.
	switch verb {
	case "commit":
		s.commit("Work")
	case "accept":
		s.commit("Work\n\nAction-Change: " + s.pick("ops/one", "ops/two", ".actionlint.yaml") + " It is meant")
	case "checkout":
		_, _ = s.tryGit("checkout", s.pick("main", "work", "work"))
	case "stash":
		s.git("stash", "--include-untracked")
	case "unstash":
		if _, err := s.tryGit("stash", "pop"); err != nil {
			s.git("reset", "--hard")
			for _, name := range sessionFiles { // a watcher also reports a file that changed and changed back
				s.report(s.uri(name), 2)
			}
		}
	case "fetch":
		s.git("push", "--force", s.remote.root, "HEAD:main")
		s.git("fetch", "origin")
		s.usualRef = "origin/main"
	case "against":
		s.against = []any{nil, nil, "", "main", "HEAD"}[s.random.IntN(5)]
		s.notify("workspace/didChangeConfiguration", object{"settings": object{"against": s.against}})
	case "baseline":
		write := program("actionlint", "--write-baseline", baselineFile, ".")
		write.Dir = s.root
		_ = write.Run() // it fails while a config is broken
	}
	s.reload()
}

// reload learns what has changed on the disk, and reports it as an editor's watcher would.
func (s *session) reload() {
	for _, name := range append([]string{baselineFile}, sessionFiles...) {
		old, existed := s.files[name]
		text, err := os.ReadFile(s.path(name))
		if errors.Is(err, fs.ErrNotExist) {
			if existed {
				s.remove(name)
			}
			continue
		}
		must(s.editor.t, err)
		s.files[name] = string(text)
		if !existed || old != string(text) {
			s.report(s.uri(name), 2)
		}
	}
	s.report(s.uri(".git/HEAD"), 2)
}
