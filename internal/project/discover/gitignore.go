package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file stands in for git outside a repository, and where git cannot be run.

// ignoreRule is one line of a .gitignore.
type ignoreRule struct {
	glob        string
	negated     bool
	onlyFolders bool
	anchored    bool // matched against the whole path, not the last name
}

func (d *folder) readIgnoreFiles(files view.View) []ignoreRule {
	var rules []ignoreRule
	if d.isRoot() {
		rules = readIgnoreFile(files, filepath.Join(d.path, ".git", "info", "exclude"))
	}
	return append(rules, readIgnoreFile(files, filepath.Join(d.path, ".gitignore"))...)
}

func readIgnoreFile(files view.View, path string) []ignoreRule {
	text, err := view.ReadRegular(files, path)
	if err != nil {
		return nil
	}
	var rules []ignoreRule
	for line := range strings.Lines(strings.TrimPrefix(text, source.BOM)) {
		if rule, ok := parseIgnoreRule(strings.TrimRight(line, "\r\n")); ok {
			rules = append(rules, rule)
		}
	}
	return rules
}

func parseIgnoreRule(line string) (rule ignoreRule, ok bool) {
	glob := strings.TrimRight(line, " ")
	if strings.HasSuffix(glob, `\`) && glob != line {
		glob += " "
	}
	if glob == "" || glob[0] == '#' {
		return rule, false
	}
	glob, rule.negated = strings.CutPrefix(glob, "!")
	glob, rule.onlyFolders = strings.CutSuffix(glob, "/")
	rule.anchored = strings.Contains(glob, "/")
	// Unlike doublestar, git has no {a,b}, and its dir/** does not match dir itself.
	glob = strings.TrimPrefix(glob, "/")
	glob = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(glob)
	if strings.HasSuffix(glob, "/**") {
		glob += "/*"
	}
	rule.glob = glob
	return rule, doublestar.ValidatePattern(glob)
}

// isIgnored reports whether a .gitignore matches the entry of d at an absolute path.
// The last matching line of the nearest file decides.
func (d *folder) isIgnored(path string, isFolder bool, top *folder) bool {
	if d.repository != nil {
		top = d.repository.root
	}
	for ; d != nil; d = d.parent {
		for _, rule := range slices.Backward(d.ignores()) {
			subject := filepath.Base(path)
			if rule.anchored {
				subject = strings.TrimPrefix(filepath.ToSlash(path[len(d.path):]), "/")
			}
			if (isFolder || !rule.onlyFolders) && doublestar.MatchUnvalidated(rule.glob, subject) {
				return !rule.negated
			}
		}
		if d == top {
			break
		}
	}
	return false
}
