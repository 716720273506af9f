package run

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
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
	// Unjudged counts the rest of what the baselines have, such as the findings of files outside the paths given.
	Unjudged int
	// Written says that the baselines were written or pruned.
	Written bool
}

// baselineOf returns the absolute path of the baseline for files with that config, or "".
func (r *runner) baselineOf(c *config.Config) string { return cmp.Or(r.Baseline, c.Baseline()) }

// applyBaselines drops the findings that the baselines hide. seen has every file that was checked.
func (r *runner) applyBaselines(outcome *Outcome, now *project.Project, seen []*project.Member) {
	groups := map[string][]baseline.Linted{}
	for _, c := range append(r.Finder.Configs(), nil) { // nil is for the files that have no config
		groups[r.baselineOf(c)] = nil
	}
	delete(groups, "")
	if len(groups) == 0 {
		return
	}
	for _, file := range outcome.Files {
		if path := r.baselineOf(file.Place.Config); path != "" && file.Facts != nil {
			linted := baseline.Linted{Path: file.Place.Real, Facts: file.Facts, Result: file.Result}
			groups[path] = append(groups[path], linted)
		}
	}
	// What a run missed would look fixed, so one that did not complete changes no baseline.
	isComplete := len(outcome.Failures) == 0
	for _, path := range slices.Sorted(maps.Keys(groups)) {
		inScope := r.newScope(path, now, seen).has
		if err := r.applyBaseline(path, groups[path], inScope, isComplete, &outcome.Baselines); err != nil {
			outcome.Failures = append(outcome.Failures, source.Note{Path: r.Finder.Short(path), Text: err.Error()})
		}
	}
	for _, file := range outcome.Files {
		if r.ListBaselined {
			outcome.Baselined = append(outcome.Baselined, baselinedIn(file.Result)...)
		}
		before := len(file.Diagnostics)
		file.Diagnostics = slices.DeleteFunc(file.Diagnostics, func(d lint.Diagnostic) bool { return d.Baselined })
		outcome.Baselines.Hidden += before - len(file.Diagnostics)
	}
}

func baselinedIn(result *lint.Result) (notes []source.Note) {
	for _, d := range result.Diagnostics {
		if d.Baselined {
			at := result.Index().Position(d.Span.Start)
			notes = append(notes, source.Note{Path: result.Path, Position: at, Text: d.Cause + " [" + d.Rule.ID + "]"})
		}
	}
	return notes
}

// hasEntriesBelow reports whether the baseline for a path has an entry at or below it.
func (r *runner) hasEntriesBelow(now *project.Project, path string) bool {
	files := r.Finder.Files
	real := files.Real(path)
	isBelow := func(e baseline.Entry) bool { return files.System().Holds(real, e.File) }
	entries, _ := now.BaselineEntries(r.baselineOf(r.Finder.ConfigAt(path))) // applyBaselines reports the error
	return slices.ContainsFunc(entries, isBelow)
}

func (r *runner) applyBaseline(
	path string, files []baseline.Linted, inScope baseline.Scope, isComplete bool, counts *BaselineCounts,
) error {
	// Another run may be changing the entries of another folder, so what is read must stay true until it is written.
	if isComplete && r.mayWrite(path) {
		unlock, err := disk.Lock(path)
		if err != nil {
			return fmt.Errorf("not written: %w", view.Cause(err))
		}
		defer unlock()
	}
	b, err := r.readBaseline(path)
	if err != nil {
		return err
	}
	matcher := b.Matcher()
	for _, file := range files {
		matcher.Mark(file)
	}
	counts.Paths = append(counts.Paths, r.Finder.Short(path))
	if isComplete {
		stale, unjudged := matcher.Unused(inScope)
		counts.Stale += stale
		counts.Unjudged += unjudged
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
		return fmt.Errorf("not written: %w", view.Cause(err))
	}
	counts.Written = true
	return nil
}

// mayWrite reports whether the run would replace the file at path, or create it.
func (r *runner) mayWrite(path string) bool {
	if info, err := r.Finder.Files.Stat(path); err == nil {
		return r.BaselineMode != ReadBaseline && info.Mode().IsRegular()
	}
	return r.BaselineMode == WriteBaseline
}

func (r *runner) readBaseline(path string) (*baseline.Baseline, error) {
	b, err := baseline.Read(r.Finder.Files, path)
	switch {
	case r.BaselineMode == WriteBaseline && errors.Is(err, fs.ErrNotExist):
		return baseline.Empty(r.Finder.Files, path), nil
	case r.BaselineMode == WriteBaseline && errors.Is(err, baseline.ErrBroken):
		return baseline.Salvage(r.Finder.Files, path) // the run may not cover the files of them all
	case err == nil && r.Baseline == "" && !r.Finder.Sees(path):
		return nil, errors.New("git does not track this baseline. Add it with 'git add'")
	}
	return b, err
}
