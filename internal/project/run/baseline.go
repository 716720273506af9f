package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// BaselineMode says what a run does with its baselines, besides hiding their findings.
type BaselineMode uint8

// The modes.
const (
	ReadBaseline BaselineMode = iota
	PruneBaseline
	WriteBaseline
)

// BaselineCounts say what the baselines did in a run.
type BaselineCounts struct {
	// Paths are the baselines that were used.
	Paths []string
	// Hidden counts the findings that were dropped, and Stale those that a baseline has and the files no longer do.
	Hidden, Stale int
	// Written says that the baselines were written or pruned.
	Written bool
}

// ForBaseline returns the file with a result of its second stage, as a baseline takes it.
func (f *File) ForBaseline(result *lint.Result) baseline.File {
	return baseline.File{Path: f.Found.Real, Facts: f.Facts, Result: result}
}

// baselineOf returns the absolute path of the baseline for files with that config, or "".
func (r *runner) baselineOf(c *config.Config) string { return cmp.Or(r.Baseline, c.Baseline()) }

// applyBaselines drops the findings that the baselines hide. seen has every file that was checked.
func (r *runner) applyBaselines(outcome *Outcome, found discover.Found, seen []*File) {
	groups := map[string][]baseline.File{}
	for _, c := range append(r.Finder.Configs(), nil) {
		groups[r.baselineOf(c)] = nil
	}
	delete(groups, "")
	if len(groups) == 0 {
		return
	}
	for _, file := range outcome.Files {
		if path := r.baselineOf(file.Found.Config); path != "" {
			groups[path] = append(groups[path], file.ForBaseline(file.Result))
		}
	}
	// What a run missed would look fixed, so one that did not complete changes no baseline.
	isComplete := len(outcome.Failures) == 0
	for _, path := range slices.Sorted(maps.Keys(groups)) {
		if err := r.applyBaseline(path, groups[path], r.scopeOf(path, found, seen), isComplete, &outcome.Baselines); err != nil {
			outcome.Failures = append(outcome.Failures, source.Remark{Path: discover.ShortPath(path), Text: err.Error()})
		}
	}
	for _, file := range outcome.Files {
		before := len(file.Diagnostics)
		file.Diagnostics = slices.DeleteFunc(file.Diagnostics, func(d lint.Diagnostic) bool { return d.Baselined })
		outcome.Baselines.Hidden += before - len(file.Diagnostics)
	}
}

func (r *runner) applyBaseline(path string, files []baseline.File, inScope baseline.Scope, isComplete bool, counts *BaselineCounts) error {
	b, err := r.readBaseline(path)
	if err != nil {
		return err
	}
	matcher := b.Matcher()
	for _, file := range files {
		matcher.Mark(file)
	}
	counts.Paths = append(counts.Paths, discover.ShortPath(path))
	if isComplete {
		counts.Stale += matcher.Stale(inScope)
	}
	switch {
	case r.BaselineMode == ReadBaseline:
		return nil
	case !isComplete:
		return errors.New("not written, since the run did not complete")
	case r.BaselineMode == PruneBaseline:
		err = matcher.Prune(inScope)
	default:
		err = matcher.Write(files, inScope)
	}
	if err != nil {
		return fmt.Errorf("not written: %w", disk.Cause(err))
	}
	counts.Written = true
	return nil
}

func (r *runner) readBaseline(path string) (*baseline.Baseline, error) {
	b, err := baseline.Read(path)
	switch {
	case r.BaselineMode == WriteBaseline && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, baseline.ErrBroken)):
		return baseline.Empty(path), nil
	case err == nil && r.Baseline == "" && !r.Finder.Sees(path):
		return nil, errors.New("git does not track this baseline. Add it with 'git add'")
	}
	return b, err
}

// scopeOf says which entries the run can judge: it must have checked the file with the rule, or
// have walked the folder that the file was in. An error can hide a finding, so a refused file counts as unchecked.
func (r *runner) scopeOf(baselinePath string, found discover.Found, seen []*File) baseline.Scope {
	files, refused := make(map[string]*File, len(seen)), map[string]bool{}
	for _, file := range seen {
		files[file.Found.Real] = file
		if file.Refused {
			refused[baseline.ActionOf(file.Facts)] = true
		}
	}
	elsewhere := sync.OnceValue(func() map[string]bool { return r.actionsOutside(filepath.Dir(baselinePath), found) })
	return func(path, action, id string) bool {
		linter, file := r.reader.Linter, files[path]
		switch rule := linter.Rule(id); {
		case linter.Selects != nil && !linter.Selects(id), action != "" && refused[action]:
			return false
		case file != nil && r.baselineOf(file.Found.Config) != baselinePath:
			return false
		case file != nil && file.Facts.Kind == index.Caller:
			return len(file.Facts.Script.Notes) == 0
		case file == nil && exists(path) && (action == "" || !r.Finder.Sees(path)): // the run was not given it
			return false
		case file == nil && action == "" && len(found.Folders) > 0:
			return found.Covers(path) || slices.ContainsFunc(r.Finder.Configs(), func(c *config.Config) bool { return c.Callers().Match(path) })
		case file != nil:
			return !file.Refused && (rule == nil || !rule.Has(lint.AcrossFiles) || !file.Found.IsNamed())
		}
		return found.Covers(path) && (r.BaselineMode == ReadBaseline || !elsewhere()[action])
	}
}

// actionsOutside returns the names of the actions below a folder that the run did not cover.
// One of them may have moved there, and must keep its entries.
func (r *runner) actionsOutside(folder string, found discover.Found) map[string]bool {
	names := map[string]bool{}
	if found.Covers(folder) {
		return names
	}
	for _, file := range discover.NewFinder(r.Linter.RuleIDs()).Below(folder) {
		if file.Skipped != "" || found.Covers(file.Real) {
			continue
		}
		if text, err := disk.ReadRegular(file.Path); err == nil && file.WhyNoAction(text) == "" {
			names[baseline.ActionIn(text)] = true
		}
	}
	delete(names, "")
	return names
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
